"""Sweep: how any two of d, p, λ, length, noise and bits decide what comes back, for one tree or a treebank."""

from pages.shell.state import choice_param
from pages.views.sweep import curves, tree_map
from pages.widgets import controls

SUBJECTS = {"tree": "One tree: where does it break?", "treebank": "A treebank: beside the paper's tables"}
SUBJECT = choice_param("sweep", tuple(SUBJECTS), "tree")


def main() -> None:
    subject, place = controls.tabs(SUBJECT, SUBJECTS)
    with place:
        (tree_map if subject == "tree" else curves).show()


main()
