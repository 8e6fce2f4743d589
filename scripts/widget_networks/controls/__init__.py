"""The network that finds toggles, buttons and entries in a whole picture."""
