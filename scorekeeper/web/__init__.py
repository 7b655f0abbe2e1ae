"""The pages and the JSON routes. Internal."""
