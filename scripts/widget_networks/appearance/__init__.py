"""Trains the network that tells which controls are greyed out, and which has the keyboard's focus."""
