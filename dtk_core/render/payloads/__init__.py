"""Results in the form that the browser's components read."""
