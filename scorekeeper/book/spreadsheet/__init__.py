"""Games as rows and columns: the CSV export, and old records as their owners keep them.

No row or cell is dropped, split off or reinterpreted without a warning.
"""
