"""Where a kernel's value comes from."""
