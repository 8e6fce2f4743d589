"""Pico CSS."""

from .markup import PLAIN, Framework

PICO = Framework(
    [("@picocss/pico", "css/pico.min.css")],
    ":root { font-size: 15px } article, .rows > *, .upright input { margin: 0 !important }",
    PLAIN
    | {
        "switch": '<label><input type="checkbox" role="switch" {a}> {label}</label>',
        "button": '<button class="{variant}" {a}>{label}</button>',
        "list": '<select multiple size="5">{inner}</select>',
        "frame": "<article><h6>{label}</h6>{inner}</article>",
    },
)
