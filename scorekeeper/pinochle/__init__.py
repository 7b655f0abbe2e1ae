"""The game of pinochle: standard library only, frozen values, no I/O. Internal."""
