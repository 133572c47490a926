"""The parts of the Errors and Sweep pages, which share their treebank, their settings and their runs."""
