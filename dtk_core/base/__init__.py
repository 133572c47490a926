"""What every other layer needs: errors, limits, settings, progress, and reading and writing files."""
