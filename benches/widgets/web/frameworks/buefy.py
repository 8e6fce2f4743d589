"""Buefy, which adds its own toggles to Bulma 0.9."""

from dataclasses import replace

from .bulma import BULMA


def _toggle(classes: str, kind: str) -> str:
    return (
        f'<label class="{classes}" {{disabled}} data-box><input type="{kind}" {{a}}><span class="check"></span>'
        '<span class="control-label">{label}</span></label>'
    )


BUEFY = replace(
    BULMA,
    stylesheets=[("buefy", "dist/buefy.min.css")],
    css=f"{BULMA.css} #form .toggles > label {{ margin: 0 }}",
    templates={
        **BULMA.templates,
        "checkbox": _toggle("b-checkbox checkbox", "checkbox"),
        "radio": _toggle("b-radio radio", "radio"),
        "switch": _toggle("switch is-rounded", "checkbox"),
    },
)
