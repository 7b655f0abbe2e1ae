"""Reads cards from a photo."""
