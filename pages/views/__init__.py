"""A folder for each page's own parts."""
