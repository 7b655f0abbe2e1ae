"""A night of rounds at tables of four: who is in it, its draws and its standings."""
