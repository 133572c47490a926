"""The first paper's decoders, CYK and CYK+, and the chart that they share."""
