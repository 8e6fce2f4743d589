"""Draws with Chromium."""
