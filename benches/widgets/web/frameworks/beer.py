"""Beer CSS."""

from dataclasses import replace

from .markup import Framework

BEER = Framework(
    [("beercss", "dist/cdn/beer.min.css")],
    (
        "#form :is(.field, article, .list, .rows > .slider) { margin: 0 } "
        ".switched { display: flex; gap: 10px; align-items: center }"
    ),
    {
        "checkbox": '<label class="checkbox" data-box><input type="checkbox" {a}><span>{label}</span></label>',
        "radio": '<label class="radio" data-box><input type="radio" name="radio" {a}><span>{label}</span></label>',
        "switch": (
            '<div class="switched"><label class="switch" data-box><input type="checkbox" {a}><span></span></label>'
            "{label}</div>"
        ),
        "button": '<button class="border" {a}>{label}</button>',
        "button-on": "<button {a}>{label}</button>",
        "tabs": '<div class="tabs">{inner}</div>',
        "tab": '<a class="{active}" {a}>{label}</a>',
        "dropdown": '<div class="field suffix border small"><select {a}>{inner}</select><i>arrow_drop_down</i></div>',
        "field": '<div class="field border small"><input type="text" {a}></div>',
        "slider": (
            '<div class="slider" style="--_start: 0%; --_end: calc(100% - {number}%)" data-box>'
            '<input type="range" {a}><span></span></div>'
        ),
        "progress": '<progress max="100" {a}></progress>',
        "frame": '<article class="border"><div class="heading">{label}</div>{inner}</article>',
    },
    "active",
    root='<body class="light">',
    fonts=[("Material Symbols Outlined", "beercss", "dist/cdn/material-symbols-outlined.woff2")],
)
BEER_DARK = replace(BEER, root='<body class="dark">')
