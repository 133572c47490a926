"""Decode: a tree goes into a vector, and the chart gets it back."""

from pages.widgets import controls, parameters
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import show_tree

tree = tree_input()
controls.slider(parameters.DIMENSION, parameters.DIMENSION_STEPS)
show_tree(tree, "tree")
