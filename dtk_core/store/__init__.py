"""Visitors' work in SQLite: their inputs, files, runs and notes."""
