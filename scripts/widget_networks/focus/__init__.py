"""Trains the network that tells which control has the keyboard's focus."""
