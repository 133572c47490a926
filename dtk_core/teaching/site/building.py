"""A site's files. Data comes as scripts, since a page that is opened from a folder may fetch nothing."""

import base64
import gzip
import hashlib
import json
from dataclasses import replace
from html import escape
from string import Template
from typing import Any

from threadpoolctl import threadpool_limits

from dtk_core.base import limits
from dtk_core.base.assets import asset_text
from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.render.components import COMPONENTS, component_source
from dtk_core.render.palette import css_variables
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.table import PARAMETERS
from dtk_core.teaching.courses.lessons import Course, Lesson, Step
from dtk_core.teaching.courses.reading import builtin_lessons, read_course
from dtk_core.teaching.site.parts import to_html
from dtk_core.teaching.site.writer import SCENES, StepWriter

_SCRIPTS = (
    "player/dom.js",
    "site/loading.js",
    "site/controls.js",
    "site/parts.js",
    "site/exhibit.js",
    "lessons/framing.js",
    "site/site.js",
)
_LIVE_SCRIPTS = ("figure/saving.js", "live/device.js", "live/engine.js", "live/live_exhibit.js", "live/live_site.js")
_STYLES = ("results.css", "site/site.css")
_POLICIES = {
    False: "script-src 'self' file: blob:; connect-src blob:",
    True: "script-src 'self' file: blob: 'wasm-unsafe-eval'; connect-src 'self' blob:; worker-src 'self' blob:",
}
"""Of a plain site, and of a live one."""


def example_course() -> Course:
    """Ours: the Start page's demo in front, every lesson, and the galleries."""
    course = read_course(asset_text("site/example.toml"), "example.toml", check=False)
    return replace(course, lessons=(*builtin_lessons(), *course.lessons))


def site_files(course: Course, progress: Progress = ignore_progress, is_live: bool = False) -> dict[str, bytes]:
    """By their paths in the site's folder."""
    # Thousands of small products gain nothing from threads, and on a busy machine they lose much.
    with threadpool_limits(1):
        return _Site(course, progress, is_live).files()


class _Site:
    def __init__(self, course: Course, progress: Progress, is_live: bool) -> None:
        self.course, self.progress, self.is_live = course, progress, is_live
        self.texts: dict[str, str] = {}
        self.written: dict[str, str] = {}
        self.done, self.total = 0, sum(len(lesson.steps) for lesson in course.lessons) + bool(course.front)
        self.total += len(PARAMETERS) * is_live

    def files(self) -> dict[str, bytes]:
        course = self.course
        engine, live = self._engine() if self.is_live else ({}, {})
        contents = live | {
            "title": course.title,
            "summary": to_html(course.summary),
            "app": course.app,
            "front": course.front and self._step(course.front),
            "lessons": [self._lesson(lesson) for lesson in course.lessons],
            "components": {name: self._store(component_source(name)) for name in COMPONENTS},
        }
        scripts = asset_text(*_SCRIPTS, *_LIVE_SCRIPTS * self.is_live)
        script = f"const COURSE = {json.dumps(contents)};\n{scripts}\nfollow();\n"
        style = css_variables(":root") + asset_text(*_STYLES, *["live/live.css"] * self.is_live)
        # Browsers keep files for a while, and a new index must not meet an old script.
        stamp = _digest(script + style)
        page = Template(asset_text("site/index.html")).substitute(
            title=escape(course.title), stamp=stamp, policy=_POLICIES[self.is_live]
        )
        if self.is_live:
            self._add_offline_files(stamp, list(engine))
        self.texts |= {
            "site.js": script,
            "site.css": style,
            "icon.svg": asset_text("frame/icon.svg"),
            "index.html": page,
        }
        return engine | {path: text.encode(errors="replace") for path, text in self.texts.items()}

    def _engine(self) -> tuple[dict[str, bytes], dict[str, Any]]:
        """Its files, and what the page must know of it."""
        from dtk_core.teaching.live.engine import UPLOAD_BYTES
        from dtk_core.teaching.live.packs import engine_files

        files, packs = engine_files()
        self._add_plotly()
        pages = {page: self._step(Step(page, "", {}, "top", "", {}, lambda error: error), 1) for page in PARAMETERS}
        defaults = {page: {name: as_text(it.default) for name, it in own.items()} for page, own in PARAMETERS.items()}
        most = {"mostLinkCharacters": limits.LINK_CHARACTERS.most, "mostFileBytes": UPLOAD_BYTES.most}
        return files, {"engine": packs, "pages": pages, "defaults": defaults, **most}

    def _add_offline_files(self, stamp: str, engine: list[str]) -> None:
        """Also a page at each of the app's addresses, which passes a link's parameters on."""
        first = ["./", "icon.svg", f"site.js?{stamp}", f"site.css?{stamp}"]
        first += [path for path in self.texts if path.startswith("data/")]
        for page in PARAMETERS:
            script = f'location.replace("../#/{page}" + location.search);'
            digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
            forward = Template(asset_text("live/forward.html")).substitute(script=script, digest=digest)
            self.texts[f"{page}/index.html"] = forward
            first.append(f"{page}/")
        listed = json.dumps({"first": first, "later": [*engine, "plotly.js"]})
        self.texts["offline.js"] = f"const FILES = {listed};\n{asset_text('live/offline.js')}"

    def _lesson(self, lesson: Lesson) -> dict[str, Any]:
        steps = [self._step(step) | {"heading": lesson.heading(number)} for number, step in enumerate(lesson.steps, 1)]
        return {
            "name": lesson.name,
            "title": lesson.title,
            "summary": to_html(lesson.summary),
            "gallery": lesson.gallery,
            "steps": steps,
        }

    def _step(self, step: Step, most_scenes: int = SCENES) -> dict[str, Any]:
        if step.question and not self.is_live:
            raise step.placed(InputError("a static site cannot hold questions: pack with --live"))
        known = PARAMETERS.get(step.page, step.values)
        values = {name: as_text(value) for name, value in step.values.items() if name in known}
        position = values.pop("step", "")
        same = json.dumps([step.page, values, step.grid, most_scenes], sort_keys=True)
        if same not in self.written:
            self.written[same] = self._write(step, most_scenes)
        self.done += 1
        self.progress(self.done, self.total)
        return {
            "title": step.title, "text": to_html(step.text), "subject": step.subject, "position": position,
            "page": step.page, "texts": step.example.inputs.texts, "file": self.written[same],
        }  # fmt: skip

    def _write(self, step: Step, most_scenes: int) -> str:
        try:
            writer = StepWriter(step, self._store, self.is_live, most_scenes)
            name = self._store(writer.document())
        except InputError as error:
            raise step.placed(error) from error
        if writer.has_plots:
            self._add_plotly()
        return name

    def _add_plotly(self) -> None:
        from plotly.offline import get_plotlyjs

        self.texts["plotly.js"] = self.texts.get("plotly.js") or get_plotlyjs()

    def _store(self, value: Any) -> str:
        text = json.dumps(value, separators=(",", ":"))
        name = _digest(text)
        if f"data/{name}.js" not in self.texts:
            packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode("ascii")
            self.texts[f"data/{name}.js"] = f'arrived("{name}", "{packed}");\n'
        return name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
