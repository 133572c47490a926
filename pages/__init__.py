"""One script per page: each reads widgets, calls the library and lays out the results."""
