"""Compare: two sentences under each kernel, who did what in them, and where each score comes from."""
