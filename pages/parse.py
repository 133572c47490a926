"""Parse, whose scene is in `dtk_core/scenes/`."""

from pages.widgets.blocks import show_scene

show_scene("parse")
