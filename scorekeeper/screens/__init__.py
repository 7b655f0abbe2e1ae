"""What each page shows and how it is worded, as values. Knows nothing of requests. Internal."""
