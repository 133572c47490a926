"""One tree set against another: brackets, EVALB, differences and repairs."""
