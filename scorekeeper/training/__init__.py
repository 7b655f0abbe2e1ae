"""Draws scenes of cards, and trains the model that reads photos. `make model` runs it."""
