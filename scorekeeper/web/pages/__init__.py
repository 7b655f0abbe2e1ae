"""One small blueprint for each group of pages."""
