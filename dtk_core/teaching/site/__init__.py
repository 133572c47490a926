"""A course as a static site: every answer is worked out ahead, and the app's own components show it."""
