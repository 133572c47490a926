"""One parser for each way of writing a tree. Each reads one tree from a given offset, and says where it ended."""
