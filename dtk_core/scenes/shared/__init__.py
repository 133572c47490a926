"""The inputs and drawings that several pages have."""
