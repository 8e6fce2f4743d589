"""Flowbite 2, with the utility classes of its own examples."""

from dataclasses import replace

from .markup import Framework

_CSS = "body { font-size: 14px } .toggles { gap: 12px }"
_BOX = (
    "w-4 h-4 text-blue-600 bg-gray-100 border-gray-300 focus:ring-blue-500 dark:focus:ring-blue-600 "
    "dark:ring-offset-gray-800 focus:ring-2 dark:bg-gray-700 dark:border-gray-600"
)
_TRACK = (
    "relative w-11 h-6 bg-gray-200 peer-focus:outline-none peer-focus:ring-4 peer-focus:ring-blue-300 "
    "dark:peer-focus:ring-blue-800 rounded-full peer dark:bg-gray-700 peer-checked:after:translate-x-full "
    "peer-checked:after:border-white after:content-[''] after:absolute after:top-[2px] after:start-[2px] "
    "after:bg-white after:border-gray-300 after:border after:rounded-full after:h-5 after:w-5 after:transition-all "
    "dark:border-gray-600 peer-checked:bg-blue-600"
)
_FIELD = (
    "bg-gray-50 border border-gray-300 text-gray-900 text-sm rounded-lg focus:ring-blue-500 focus:border-blue-500 "
    "block w-full p-2.5 dark:bg-gray-700 dark:border-gray-600 dark:text-white dark:focus:ring-blue-500 "
    "dark:focus:border-blue-500"
)
_BUTTON = "font-medium rounded-lg text-sm px-5 py-2.5 focus:outline-none"
_ALTERNATIVE = (
    "text-gray-900 bg-white border border-gray-200 focus:ring-4 focus:ring-gray-100 dark:focus:ring-gray-700 "
    "dark:bg-gray-800 dark:text-gray-400 dark:border-gray-600"
)
_DEFAULT = "text-white bg-blue-700 focus:ring-4 focus:ring-blue-300 dark:bg-blue-600 dark:focus:ring-blue-800"
_DISABLED = "text-white bg-blue-400 dark:bg-blue-500 cursor-not-allowed"
_LABEL = "text-sm font-medium text-gray-900 dark:text-gray-300"
_DISABLED_LABEL = "text-sm font-medium text-gray-400 dark:text-gray-500"
_ITEM = "block w-full px-4 py-2 border-b border-gray-200 dark:border-gray-600"


def _toggles(suffix: str, label: str) -> dict[str, str]:
    boxes = {
        f"{kind}{suffix}": (
            f'<div class="flex items-center" data-box><input class="{_BOX} {corners}" type="{kind}" {{a}}>'
            f'<label class="ms-2 {label}">{{label}}</label></div>'
        )
        for kind, corners in (("checkbox", "rounded"), ("radio", ""))
    }
    switch = (
        '<label class="inline-flex items-center" data-box><input class="sr-only peer" type="checkbox" {a}>'
        f'<div class="{_TRACK}"></div><span class="ms-3 {label}">{{label}}</span></label>'
    )
    return {**boxes, f"switch{suffix}": switch}


def _button(colours: str) -> str:
    return f'<button class="{_BUTTON} {colours}" {{a}}>{{label}}</button>'


def _tab(colours: str) -> str:
    return f'<li class="me-2"><a class="inline-block p-4 border-b-2 rounded-t-lg {colours}" {{a}}>{{label}}</a></li>'


FLOWBITE = Framework(
    [("flowbite", "dist/flowbite.min.css")],
    _CSS,
    {
        **_toggles("", _LABEL),
        **_toggles("-disabled", _DISABLED_LABEL),
        "button": _button(_ALTERNATIVE),
        "button-on": _button(_DEFAULT),
        "button-disabled": _button(_DISABLED),
        "tabs": (
            '<ul class="flex text-sm font-medium text-gray-500 border-b border-gray-200 dark:text-gray-400 '
            'dark:border-gray-700">{inner}</ul>'
        ),
        "tab": _tab("-mb-px border-transparent"),
        "tab-on": _tab("-mb-px active text-blue-600 border-blue-600 dark:text-blue-500 dark:border-blue-500"),
        "list": (
            '<div class="overflow-hidden text-sm font-medium text-gray-900 bg-white border border-gray-200 rounded-lg '
            'dark:bg-gray-700 dark:border-gray-600 dark:text-white">{inner}</div>'
        ),
        "item": f'<a class="{_ITEM}" {{a}}>{{label}}</a>',
        "item-on": f'<a class="{_ITEM} active text-white bg-blue-700 dark:bg-gray-800" {{a}}>{{label}}</a>',
        "dropdown": f'<select class="{_FIELD}" {{a}}>{{inner}}</select>',
        "field": f'<input class="{_FIELD}" type="text" {{a}}>',
        "spinbox": f'<input class="{_FIELD}" type="number" {{a}}>',
        "slider": (
            '<div class="flex items-center h-5" data-box>'
            '<input class="w-full h-2 bg-gray-200 rounded-lg appearance-none dark:bg-gray-700" type="range" {a}></div>'
        ),
        "progress": (
            '<div class="w-full bg-gray-200 rounded-full h-2.5 dark:bg-gray-700" {a}>'
            '<div class="bg-blue-600 h-2.5 rounded-full" style="width: {number}%"></div></div>'
        ),
        "frame": (
            '<div class="p-4 bg-white border border-gray-200 rounded-lg shadow dark:bg-gray-800 dark:border-gray-700">'
            '<div class="heading">{label}</div>{inner}</div>'
        ),
    },
    "active",
    ground='class="bg-white text-gray-900 dark:bg-gray-900 dark:text-white"',
)
FLOWBITE_DARK = replace(FLOWBITE, root='<html class="dark">')
