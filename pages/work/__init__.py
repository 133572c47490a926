"""Running what is slow. `slow` is the way in; turns, jobs and helper processes are behind it."""
