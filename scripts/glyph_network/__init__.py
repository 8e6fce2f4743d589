"""Trains the small network that tells icons, check boxes, radio buttons and switches apart."""
