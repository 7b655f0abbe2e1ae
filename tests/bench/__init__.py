"""Every performance figure, beside its target or baseline. Run with `make bench`."""
