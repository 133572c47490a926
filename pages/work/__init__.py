"""Running what is slow: turns, jobs, caches and helper processes."""
