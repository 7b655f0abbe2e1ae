"""Figures added up from each game's stored summary. A page asks only for those that it shows."""
