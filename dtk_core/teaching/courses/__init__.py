"""Lessons and courses: texts with examples, which the app, a packed site and worksheets all show."""
