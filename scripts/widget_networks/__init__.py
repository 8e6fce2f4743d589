"""Trains the small networks that find the widgets of a screen, and compare them with each other."""
