"""Trees as SVG, DOT and LaTeX, on one layout."""
