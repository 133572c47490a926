"""What a page run by AppTest shows, and the link that it offers."""

import re
from html import unescape

from pages.work import jobs


def text_of(app):
    """Markdown's escapes and HTML's tags are taken out."""
    marked_down = [*app.markdown, *app.caption, *app.error, *app.warning, *app.info]
    html = [element.proto.body for element in app.get("html") if not element.proto.body.startswith("<style")]
    parts = [re.sub(r"\\(.)", r"\1", element.value) for element in marked_down]
    return "\n".join([*parts, *(unescape(re.sub("<[^>]*>", " ", body)) for body in html)])


def link_of(app):
    assert not app.exception, app.exception[0].value
    return app.session_state["visit"].used


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception, app.exception[0].value


def job_of(app, name):
    slots = app.session_state["visit"].slots
    return slots.get(f"job {name}") or jobs._latest[slots["workspace"].id, name]
