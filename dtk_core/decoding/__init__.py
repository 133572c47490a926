"""From a vector back to a tree."""
