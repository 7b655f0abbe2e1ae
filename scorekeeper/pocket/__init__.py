"""The pocket edition: the same program, run by Pyodide in a phone's browser. Internal."""
