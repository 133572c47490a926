"""Reads course files. Each of our own lessons is one too; docs/courses.md gives the format."""

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from dtk_core.api.textbook import cky, words_for
from dtk_core.base.assets import ASSETS
from dtk_core.base.errors import InputError, Notice
from dtk_core.base.limits import Limit
from dtk_core.base.text import read_text
from dtk_core.scenes.parameter import PRIVATE
from dtk_core.scenes.shared.typed_trees import tree_values
from dtk_core.scenes.table import APP_PAGES, PAGE_SETTINGS, PARAMETERS
from dtk_core.teaching.courses.example import Example, ParameterError
from dtk_core.teaching.courses.lessons import GRID, SUBJECTS, Course, Lesson, Step
from dtk_core.teaching.courses.places import KeyPath, line_of
from dtk_core.teaching.courses.questions import SETTINGS, check_question, read_question
from dtk_core.teaching.questions.question import PAGE, POSED, Posed, Question

CHARACTERS = Limit(1_000_000, "characters in a course file")
LESSONS = Limit(50, "lessons in a course")
STEPS = Limit(99, "steps in a lesson")
STOPS = Limit(12, "stops of one slider")
VERSION = 2
"""Version 2 brought questions."""

_PAGES = (*PARAMETERS, *APP_PAGES)
_COURSE = {"title": str, "summary": str, "version": int, "grid": dict, "front": dict, "app": str}
_LESSON = {"title": str, "summary": str, "page": str, "set": dict, "grid": dict, "gallery": bool, "steps": list}
_LESSON |= {"homework": bool}
_STEP = {"text": str, "title": str, "page": str, "link": str, "set": dict, "grid": dict, "subject": str}
_ASKING_STEP = {"text": str, "title": str, "set": dict, "question": dict}
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "a list of tables",
}
_BACKSLASH = "a backslash, as in \\times, needs single quotes round the text: '…' or '''…'''"
_EATEN = re.compile(r"[\b\f]|\r(?!\n)|\$[^$]*(?:\t[a-z]|\n(?:u|eq?|ot|abla|eg)\b)[^$]*\$")
"""What TOML makes of \\beta, \\frac, \\rho, \\times and \\neq between double quotes."""
_SLIPS = {
    r"\\[A-Za-z,;{}(\[]": _BACKSLASH,
    r"=\s*[“”„‘’]": "quotes must be straight ones",
    "\xa0": "this line has a no-break space, as text copied from a web page may",
    "^```": "leave out the lines of backticks",
}
_USUAL_SUBJECTS = {"decode": "chart", "parse": "chart", "encode": "view", "compare": "scores"}


def load_course(path: str | Path) -> Course:
    file = read_text(path)
    course = read_course(file.text, file.name)
    return replace(course, notices=(*file.notices, *course.notices))


def read_course(text: str, source: str = "course", check: bool = True) -> Course:
    """A file with `[[steps]]` is one lesson, and one with `[[lessons]]` has several."""
    return _Reader(text, source, check).course()


@cache
def builtin_lessons() -> tuple[Lesson, ...]:
    """A file is named by its place in the list and by its name in links, as in `2-telescope.toml`."""
    return tuple(
        replace(read_course(file.read_text("utf-8"), file.name, False).lessons[0], name=file.stem.partition("-")[2])
        for file in sorted((ASSETS / "lessons").glob("*.toml"))
    )


class _Reader:
    def __init__(self, text: str, source: str, check: bool) -> None:
        self.text, self.source, self.check = text, source, check
        self.notices: list[Notice] = []

    def course(self) -> Course:
        CHARACTERS.check(len(self.text), self.source)
        top = self._document()
        self._expect(top, (), _COURSE | ({"lessons": list} if "lessons" in top else _LESSON), "title")
        if not 1 <= top.get("version", 1) <= VERSION:
            raise self._fault(f"this release reads course files up to version {VERSION}", ("version",))
        tables: list[tuple[dict[str, Any], KeyPath]] = [(top, ())]
        if "lessons" in top:
            tables = self._tables(top, (), "lessons", LESSONS)
            for table, path in tables:
                self._expect(table, path, _LESSON, "title")
        lessons: dict[str, Lesson] = {}
        for table, path in tables:
            name = re.sub(r"[^a-z0-9]+", "-", table["title"].lower()).strip("-")[:40] or "lesson"
            while name in lessons:
                name += f"-{len(lessons) + 1}"
            grid = self._grid(table, path, self._grid(top, (), GRID))
            steps, flags = self._steps(table, path, grid), (table.get("gallery", False), table.get("homework", False))
            lessons[name] = Lesson(name, table["title"], table.get("summary", ""), steps, *flags)
        front = self._step(top["front"], ("front",), {"steps": []}, (), GRID) if "front" in top else None
        if not re.fullmatch(r"(https?://\S+)?", app := top.get("app", "").rstrip("/")):
            raise self._fault("app must be an address such as https://dtk.example.edu", ("app",))
        return Course(top["title"], top.get("summary", ""), tuple(lessons.values()), front, app, tuple(self.notices))

    def _document(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except RecursionError as error:
            raise InputError("this is nested too deeply to be a course file", self.source) from error
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).rpartition(" (at ")
            numbers = [int(number) for number in re.findall(r"\d+", place)] or [self.text.rstrip().count("\n") + 1]
            line = self.text.split("\n")[numbers[0] - 1]
            hint = next((f"; {text}" for pattern, text in _SLIPS.items() if re.search(pattern, line)), "")
            raise InputError(f"this is not valid TOML: {cause.lower()}{hint}", self.source, *numbers) from error

    def _steps(self, lesson: dict[str, Any], path: KeyPath, grid: Mapping[str, tuple[float, ...]]) -> tuple[Step, ...]:
        steps: list[Step] = []
        questions: list[Question] = []
        for table, place in self._tables(lesson, path, "steps", STEPS):
            if "question" in table:
                questions.append(self._question(table, place, lesson, path, questions))
                text, placed = table.get("text", "").strip(), partial(self._placed, {}, place)
                steps.append(Step(PAGE, text, {}, "top", table.get("title", ""), grid, placed, questions[-1]))
            else:
                steps.append(self._step(table, place, lesson, path, grid))
            if _EATEN.search(steps[-1].text):
                self.notices.append(Notice(_BACKSLASH, self.source, line_of(self.text, (*place, "text"))))
        if lesson.get("homework") and not questions:
            raise self._fault("homework needs a step with a question", (*path, "homework"))
        keys = tuple(each.key for each in questions if lesson.get("homework"))
        # A site's data is open to its readers, so homework's pages are not given the right option.
        shown = {each: replace(each, answer=each.answer and (1,), why="") if keys else each for each in questions}
        return tuple(
            replace(step, values={POSED: Posed(shown[step.question], lesson["title"], keys).text})
            if step.question
            else step
            for step in steps
        )

    def _question(
        self, step: dict[str, Any], path: KeyPath, lesson: dict[str, Any], lesson_path: KeyPath, earlier: list[Question]
    ) -> Question:
        self._expect(step, path, _ASKING_STEP)
        settings, places = {}, {}
        for table, where in ((lesson, lesson_path), (step, path)):
            # A tree says more than a sentence, so it comes last.
            for name, value in sorted(table.get("set", {}).items(), key=lambda item: item[0] == "tree"):
                if table is step:
                    self._among(name, SETTINGS, "setting of a question", (*where, "set", name))
                if name in SETTINGS and not (name == "grammar" and value in ("typed", "own", "builtin")):
                    self._check_is_no_file(name, value, (*where, "set", name))
                    settings[SETTINGS[name]], places[SETTINGS[name]] = value, (*where, "set", name)
        try:
            question = read_question(step["question"], settings, earlier)
        except InputError as error:
            raise self._fault(error.cause, (*path, "question", error.source or "kind")) from error
        try:
            question.cfg  # noqa: B018 (a fault in the grammar has a line of its own)
        except InputError as error:
            raise self._fault(f"grammar: {error.cause}", places["grammar"], error.line) from error
        try:
            if self.check:
                check_question(question)
        except InputError as error:
            raise self._fault(error.cause, (*path, "question")) from error
        return question

    def _check_is_no_file(self, name: str, value: Any, path: KeyPath) -> None:
        if name in ("grammar", "cfg", "rules") and re.fullmatch(r"[^>→=(\n]{1,300}\.[A-Za-z]\w{0,7}", str(value)):
            cause = f"a course holds the rules themselves, and not a file's name: paste them here, as {name} = '''…'''"
            raise self._fault(cause, path)

    def _step(
        self, step: dict[str, Any], path: KeyPath, lesson: dict[str, Any], lesson_path: KeyPath,
        grid: Mapping[str, tuple[float, ...]],
    ) -> Step:  # fmt: skip
        self._expect(step, path, _STEP)
        linked_page, linked = self._link(step["link"], (*path, "link")) if "link" in step else (None, {})
        page = step.get("page") or linked_page or lesson.get("page")
        if page is None:
            raise self._fault(f"this step needs a link, or a page: one of {', '.join(_PAGES)}", path)
        self._among(page, _PAGES, "page", (*(path if "page" in step else lesson_path), "page"))
        values, places = dict(linked), dict.fromkeys(linked, (*path, "link"))
        # A link is whole, so the lesson's values do not reach it.
        for table, where in [(step, path)] if linked_page else [(lesson, lesson_path), (step, path)]:
            for name, value in table.get("set", {}).items():
                place = (*where, "set", name)
                if not isinstance(value, str | int | float):
                    raise self._fault(f"{name} must be text in quotes, a number, true or false", place)
                self._check_is_no_file(name, value, place)
                self._check_name(name, value, [page] if table is step else [page, *_pages_of(lesson)], place)
                for spelt, given in _spelt(page, name, value).items():
                    values[spelt], places[spelt] = given, place
                    if spelt in ("sentence", "sentence_b") and spelt.replace("sentence", "tree") not in table["set"]:
                        values.pop(spelt.replace("sentence", "tree"), None)
        placed = partial(self._placed, places, path)
        if self.check and page in PARAMETERS:
            try:
                values |= _tree_by_grammar(page, values)
                example = Example(page, values)
                example.check()
                doubts = (Notice(doubt.cause, self.source, doubt.line) for doubt in map(placed, example.doubts()))
                self.notices += [doubt for doubt in doubts if doubt not in self.notices]
            except InputError as error:
                raise placed(error) from error
        in_cell = re.search(r"(at|open)\d", str(values.get("step", "")))
        subject = step.get("subject", "cell" if in_cell else _USUAL_SUBJECTS.get(page, "top"))
        self._among(subject, SUBJECTS, "subject", (*path, "subject"))
        text = step.get("text", "").strip()
        return Step(page, text, values, subject, step.get("title", ""), self._grid(step, path, grid), placed)

    def _link(self, link: str, path: KeyPath) -> tuple[str, dict[str, Any]]:
        try:
            parts = urlsplit(link.strip())
        except ValueError as error:
            raise self._fault("this is not a link; paste what “Copy link” gives", path) from error
        page = parts.path.rstrip("/").rpartition("/")[2] or "start"
        if page not in _PAGES:
            raise self._fault(f"this link leads to none of the pages {', '.join(_PAGES)}", path)
        values = {
            name: text
            for name, text in parse_qsl(parts.query, keep_blank_values=True)
            if not name.startswith(("lesson", PRIVATE))
        }
        if page in PARAMETERS and (unknown := sorted(values.keys() - PARAMETERS[page].keys())):
            cause = f"a site ignores the link's {', '.join(unknown)}"
            self.notices.append(Notice(cause, self.source, line_of(self.text, path)))
        return page, values

    def _grid(
        self, table: dict[str, Any], path: KeyPath, usual: Mapping[str, tuple[float, ...]]
    ) -> Mapping[str, tuple[float, ...]]:
        grid = dict(usual)
        for name, stops in table.get("grid", {}).items():
            self._among(name, GRID, "slider", (*path, "grid", name))
            try:
                if not isinstance(stops, list):
                    raise InputError(f"the stops of {name} must be a list, as in {list(GRID[name])}")
                STOPS.check(len(stops))
                grid[name] = tuple(PAGE_SETTINGS[name].read(stop) for stop in stops)  # type: ignore[misc]
            except InputError as error:
                raise self._fault(error.cause, (*path, "grid", name)) from error
        return grid

    def _tables(
        self, table: dict[str, Any], path: KeyPath, key: str, limit: Limit
    ) -> list[tuple[dict[str, Any], KeyPath]]:
        found, header = table.get(key, []), ".".join([*(part for part in path if isinstance(part, str)), key])
        if not found or not all(isinstance(each, dict) for each in found):
            raise self._fault(f"this has no {key}: begin each with the line [[{header}]]", (*path, key))
        if len(found) > limit.most:
            limit.check(len(found), self.source, line_of(self.text, (*path, key, limit.most)))
        return [(each, (*path, key, number)) for number, each in enumerate(found)]

    def _expect(self, table: dict[str, Any], path: KeyPath, kinds: Mapping[str, type], *needed: str) -> None:
        for key, value in table.items():
            if key not in kinds and any(key in names for names in PARAMETERS.values()):
                raise self._fault(f"{key} belongs under set, as in set.{key} = …", (*path, key))
            self._among(key, kinds, "key", (*path, key))
            if not isinstance(value, kinds[key]):
                kind = f"tables that each begin with [[{key}]]" if kinds[key] is list else _KINDS[kinds[key]]
                raise self._fault(f"{key} must be {kind}", (*path, key))
        for key in needed:
            if not table.get(key, "").strip():
                raise self._fault(f"this needs a {key}", (*path, key))

    def _check_name(self, name: str, value: Any, pages: Sequence[str], path: KeyPath) -> None:
        if name.startswith(PRIVATE):
            raise self._fault("this stands for an uploaded file, which a course cannot hold", path)
        if name in ("start", "reading"):
            return
        if all(page in PARAMETERS and _spelt(page, name, value).keys() - PARAMETERS[page].keys() for page in pages):
            self._among(
                name,
                {each: page for page in pages for each in PARAMETERS[page] if not each.startswith(PRIVATE)},
                f"{pages[0]} setting",
                path,
            )

    def _among(self, name: str, known: Collection[str], kind: str, path: KeyPath) -> None:
        if name not in known:
            near = get_close_matches(name.lower(), known, 1)
            advice = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
            raise self._fault(f"there is no {kind} {name[:40]!r}; {advice}", path)

    def _placed(self, places: Mapping[str, KeyPath], path: KeyPath, error: InputError) -> InputError:
        if not isinstance(error, ParameterError):
            return self._fault(error.cause, path)
        place = places.get(error.source or "", path)
        if "set" in place:
            return self._fault(f"{place[-1]}: {error.cause}", place, error.line)
        return self._fault(f"{error.source}: {error.cause}", place)

    def _fault(self, cause: str, path: KeyPath, line_in_value: int | None = None) -> InputError:
        return InputError(cause, self.source, line_of(self.text, path, line_in_value))


def _spelt(page: str, name: str, value: Any) -> dict[str, Any]:
    """A lecturer's `grammar` and `sentence` serve every page, whatever its links call them."""
    is_rules = (
        name == "grammar"
        and isinstance(value, str)
        and (len(value.split()) > 1 or (page == "parse" and value not in ("typed", "own", "builtin")))
    )
    if page == "parse" and (is_rules or name == "sentence"):
        return {"cfg" if is_rules else "words": value}
    return {"grammar": "typed", "rules": value} if is_rules or name == "rules" else {name: value}


def _tree_by_grammar(page: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """The tree that the lesson's grammar gives its sentence, for a page that would take another one or none."""
    is_chosen = "start" in values or "reading" in values
    if page == "parse" or (page == "decode" and not is_chosen) or not values.get("sentence") or values.get("tree"):
        return {}
    example, choice = Example("decode", values), Example("parse", values)
    grammar = example.textbook
    if not (grammar and grammar.words.issuperset(words_for(example["sentence"], grammar))):
        return {}
    if not is_chosen:
        return {"tree": str(example.tree()), "sentence": ""}
    if choice["start"] and choice["start"] not in grammar.labels:
        raise ParameterError(f"no rule has {choice['start']} on its left", "start")
    listed = cky(example["sentence"], grammar, choice["start"]).best(choice["reading"])
    if not listed:
        raise ParameterError(f"the grammar has no parse from {choice['start'] or grammar.start}", "sentence")
    # As on Parse, a reading that is not there gives the first.
    tree = listed[-1 if len(listed) == choice["reading"] else 0].tree
    return tree_values(tree) | {"tree": str(tree), "sentence": ""}


def _pages_of(lesson: dict[str, Any]) -> list[str]:
    return [page for table in (lesson, *lesson["steps"]) if (page := table.get("page")) in _PAGES]
