"""A site's files. Data comes as scripts, since a page that is opened from a folder may fetch nothing."""

import base64
import gzip
import hashlib
import json
from dataclasses import replace
from html import escape
from string import Template
from typing import Any
from urllib.parse import urlencode

from threadpoolctl import threadpool_limits

from dtk_core.base.assets import asset_text
from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.render.components import component_source
from dtk_core.render.palette import css_variables
from dtk_core.scenes.host import Host
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import PARAMETERS
from dtk_core.teaching.courses.lessons import Course, Lesson, Step
from dtk_core.teaching.courses.reading import builtin_lessons, read_course
from dtk_core.teaching.site.writer import StepWriter, to_html

_SCRIPTS = ("player/dom.js", "site/loading.js", "site/controls.js", "site/parts.js", "site/exhibit.js", "site/site.js")
_STYLES = ("results.css", "site/site.css")


def example_course() -> Course:
    """Ours: the Start page's demo in front, every lesson, and the galleries."""
    course = read_course(asset_text("site/example.toml"), "example.toml", check=False)
    return replace(course, lessons=(*builtin_lessons(), *course.lessons))


def site_files(course: Course, progress: Progress = ignore_progress) -> dict[str, bytes]:
    """By their paths in the site's folder."""
    # Thousands of small products gain nothing from threads, and on a busy machine they lose much.
    with threadpool_limits(1):
        return _Site(course, progress).files()


class _Site:
    def __init__(self, course: Course, progress: Progress) -> None:
        self.course, self.progress, self.host = course, progress, Host()
        self.texts: dict[str, str] = {}
        self.components: set[str] = set()
        self.written: dict[str, str] = {}
        self.done, self.total = 0, sum(len(lesson.steps) for lesson in course.lessons) + bool(course.front)

    def files(self) -> dict[str, bytes]:
        course = self.course
        contents = {
            "title": course.title,
            "summary": to_html(course.summary),
            "app": course.app,
            "front": course.front and self._step(course.front),
            "lessons": [self._lesson(lesson) for lesson in course.lessons],
            "components": {name: self._store(component_source(name)) for name in sorted(self.components)},
        }
        script = f"const COURSE = {json.dumps(contents)};\n{asset_text(*_SCRIPTS)}"
        style = css_variables(":root") + asset_text(*_STYLES)
        # Browsers keep files for a while, and a new index must not meet an old script.
        page = Template(asset_text("site/index.html")).substitute(
            title=escape(course.title), stamp=_digest(script + style)
        )
        self.texts |= {
            "site.js": script,
            "site.css": style,
            "icon.svg": asset_text("frame/icon.svg"),
            "index.html": page,
        }
        return {path: text.encode(errors="replace") for path, text in self.texts.items()}

    def _lesson(self, lesson: Lesson) -> dict[str, Any]:
        steps = [self._step(step) | {"heading": lesson.heading(number)} for number, step in enumerate(lesson.steps, 1)]
        return {
            "name": lesson.name,
            "title": lesson.title,
            "summary": to_html(lesson.summary),
            "gallery": lesson.gallery,
            "steps": steps,
        }

    def _step(self, step: Step) -> dict[str, Any]:
        known = PARAMETERS.get(step.page, step.values)
        values = {name: as_text(value) for name, value in step.values.items() if name in known}
        position = values.pop("step", "")
        same = json.dumps([step.page, values, step.grid], sort_keys=True)
        if same not in self.written:
            self.written[same] = self._write(step)
        self.done += 1
        self.progress(self.done, self.total)
        return {
            "title": step.title, "text": to_html(step.text), "subject": step.subject, "position": position,
            "page": step.page, "link": urlencode({name: as_text(value) for name, value in step.values.items()}),
            "file": self.written[same],
        }  # fmt: skip

    def _write(self, step: Step) -> str:
        try:
            writer = StepWriter(step, self.host, self._store)
            name = self._store(writer.document())
        except InputError as error:
            raise step.placed(error) from error
        self.components |= writer.components
        if writer.has_plots and "plotly.js" not in self.texts:
            from plotly.offline import get_plotlyjs

            self.texts["plotly.js"] = get_plotlyjs()
        return name

    def _store(self, value: Any) -> str:
        text = json.dumps(value, separators=(",", ":"))
        name = _digest(text)
        if f"data/{name}.js" not in self.texts:
            packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode("ascii")
            self.texts[f"data/{name}.js"] = f'arrived("{name}", "{packed}");\n'
        return name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
