"""Outside data into values, or a refusal. Pages, routes and files all come through here."""
