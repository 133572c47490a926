"""What a lecturer prepares for a class."""
