"""What GTK 3 and GTK 4 say of a widget in the same words."""

from collections.abc import Callable, Sequence
from typing import Any

from ..truth import TOGGLES, Widget, percent_of, state_word


def truth_of(kind: str, label: str, widget: Any, box: Sequence[float], chosen: Callable[[], str]) -> Widget:
    """`chosen` gives the text of a drop-down."""
    enabled = widget.is_sensitive()
    if kind in TOGGLES:
        return Widget(kind, label, box, state_word(kind, widget.get_active()), enabled)
    if kind == "tab":
        notebook = widget.get_parent()
        while not hasattr(notebook, "get_tab_label"):  # GTK 4 wraps the label.
            notebook = notebook.get_parent()
        shown = notebook.get_tab_label(notebook.get_nth_page(notebook.get_current_page()))
        return Widget(kind, label, box, state_word(kind, shown == widget))
    if kind == "item":
        return Widget(kind, label, box, state_word(kind, widget.is_selected()))
    if kind == "slider":
        limits = widget.get_adjustment()
        percent = percent_of(widget.get_value(), limits.get_lower(), limits.get_upper())
        return Widget(kind, label, box, enabled=enabled, percent=percent)
    if kind == "progress":
        return Widget(kind, label, box, enabled=enabled, percent=percent_of(widget.get_fraction(), 0, 1))
    if kind == "button":
        return Widget(kind, label, box, enabled=enabled)
    text = chosen() if kind == "dropdown" else widget.get_text()
    return Widget(kind, label, box, enabled=enabled, value=text)
