"""The network that says which of a row of tabs, or of a column of items, is selected."""
