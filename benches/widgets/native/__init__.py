"""Draws with Qt and GTK, under the system's Python, which has their bindings."""
