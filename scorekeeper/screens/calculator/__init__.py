"""The meld calculator and bid advice. Picks arrive with each request and are never kept."""
