"""Keeping score: the facts of a hand, what to ask next, and making and undoing a change."""
