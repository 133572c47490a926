"""Several systems on the same gold trees, and whether they differ by more than chance."""
