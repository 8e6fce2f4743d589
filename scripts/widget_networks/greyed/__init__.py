"""Trains the network that tells whether a toggle or a button is greyed out."""
