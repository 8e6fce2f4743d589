"""Draws with Qt, GTK and Tk, under the system's Python, which has their bindings."""
