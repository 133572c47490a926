"""Dependency trees for the kernels: arcs from any marked-up tree, and KeLP's forms of those arcs."""
