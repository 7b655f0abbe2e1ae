"""The scorebook: storage, statistics, import and export. Internal."""
