"""The routes. Each module has a blueprint named `routes` for one group of addresses."""
