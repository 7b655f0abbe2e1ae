"""Parsers that turn outside data into values or raise. Pages, routes and files all use them."""
