"""Behaviours in time: scripted devices behind a VNC server on loopback."""
