"""Trains the small networks that compare the widgets of a screen with each other."""
