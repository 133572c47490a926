"""A parser's trees against gold trees."""
