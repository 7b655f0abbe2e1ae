"""The pages of an import: its columns and rows, its preview and result, and Undo."""
