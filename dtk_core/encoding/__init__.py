"""From a tree to its distributed-tree vector."""
