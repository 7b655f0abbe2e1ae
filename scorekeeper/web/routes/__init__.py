"""One small blueprint, named `routes`, for each group of addresses."""
