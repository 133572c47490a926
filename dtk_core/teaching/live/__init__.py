"""A live site: the scenes run in the visitor's browser, under Pyodide."""
