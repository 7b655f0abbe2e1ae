"""The chance of making a bid, found by playing out many deals. Start at `chances.py`."""
