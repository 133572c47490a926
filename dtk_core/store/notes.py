"""A workspace's tags and notes. They go by the trees that they are on, and so follow those from run to run."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from dtk_core.base.limits import Limit
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.review.notes import Note, TreeNote, joined_text
from dtk_core.store.workspace import Workspace

NOTE_CHARACTERS = Limit(20_000, "characters in a note")
TAG_CHARACTERS = Limit(60, "characters in a tag")
TAGS = Limit(30, "tags on one sentence, tree or error")


@dataclass(frozen=True)
class _Change:
    """What the review screen sends: a tag switched on or off, or a note's new text."""

    kind: Literal["tag", "note"]
    tree: str
    found: str = ""
    error: str = ""
    tag: str = ""
    is_on: Annotated[bool, Field(alias="isOn")] = True
    text: str = ""
    seen: tuple[str, ...] = ()


class Subject(NamedTuple):
    """A sentence by its gold tree's text, or with `found` and `error` what a `TreeNote` is on."""

    tree: str
    found: str = ""
    error: str = ""


def apply_change(workspace: Workspace, sent: object) -> None:
    change = restore(_Change, sent, "the change")
    subject = Subject(change.tree, change.found, change.error)
    if change.kind == "note":
        change_text(workspace, subject, change.text, change.seen)
    else:
        change_tags(workspace, subject, **{"add" if change.is_on else "remove": [change.tag]})


def notes_of(workspace: Workspace) -> dict[str, Note]:
    """By the gold tree's text."""
    read, on_trees = workspace.store.read, defaultdict(list)
    query = "SELECT tree, found, error, tags, text FROM tree_notes WHERE workspace = ? ORDER BY rowid"
    for tree, found, error, tags, text in read(query, workspace.id):
        on_trees[tree].append(TreeNote(found, error, tuple(json.loads(tags)), text))
    rows = read("SELECT tree, tags, text FROM notes WHERE workspace = ? ORDER BY rowid", workspace.id)
    notes = {tree: Note(tuple(json.loads(tags)), text, tuple(on_trees.pop(tree, ()))) for tree, tags, text in rows}
    return notes | {tree: Note(on_trees=tuple(each)) for tree, each in on_trees.items()}


def change_tags(
    workspace: Workspace, subject: Subject, add: Collection[str] = (), remove: Collection[str] = ()
) -> None:
    """A change, not a whole list, so that two tabs undo nothing of each other's."""
    added = [" ".join(tag.split()) for tag in add if tag.strip()]
    TAG_CHARACTERS.check(max(map(len, added), default=0))
    with workspace.writing() as database:
        earlier, text = _read(workspace, subject)
        tags = tuple(tag for tag in dict.fromkeys([*earlier, *added]) if tag not in remove)
        if len(tags) > len(earlier):
            TAGS.check(len(tags))
        _write(database, workspace, subject, tags, text)


def change_text(workspace: Workspace, subject: Subject, text: str, seen: Collection[str] = ("",)) -> None:
    """`seen` holds the versions that the writer started from. What another tab wrote meanwhile is kept above it."""
    NOTE_CHARACTERS.check(len(text))
    with workspace.writing() as database:
        tags, earlier = _read(workspace, subject)
        _write(database, workspace, subject, tags, text if earlier in seen else joined_text(earlier, text))


def numbered_tags(earlier: Sequence[str], notes: Mapping[str, Note]) -> list[str]:
    """Tags in the order of their keys. None moves: a new one takes the first place that is free, which is ""."""
    tags = list(earlier)
    for tag in sorted({tag for note in notes.values() for tag in note.all_tags} - set(tags), key=str.casefold):
        place = tags.index("") if "" in tags else len(tags)
        tags[place : place + 1] = [tag]
    return tags


def add_notes(workspace: Workspace, notes: Iterable[tuple[str, Note]]) -> None:
    """From a file, each with its gold tree. Both sides' tags and texts are kept."""
    with workspace.writing() as database:
        for tree, note in notes:
            added = [(Subject(tree, it.tree, it.error), it.tags, it.text) for it in note.on_trees]
            for subject, tags, text in [(Subject(tree), note.tags, note.text), *added]:
                own_tags, own_text = _read(workspace, subject)
                _write(database, workspace, subject, tuple(dict.fromkeys(own_tags + tags)), joined_text(own_text, text))


def erase_notes(workspace: Workspace) -> None:
    """All of them. Each holds its gold tree, so a treebank is gone only once they are."""
    for table in ("notes", "tree_notes"):
        workspace.store.erase(f"DELETE FROM {table} WHERE workspace = ?", workspace.id)


def _row(workspace: Workspace, subject: Subject) -> tuple[str, str, tuple[str, ...]]:
    """Its table, and a condition with the values of its key."""
    if subject.found:
        return "tree_notes", "(workspace, tree, found, error) = (?, ?, ?, ?)", (workspace.id, *subject)
    return "notes", "(workspace, tree) = (?, ?)", (workspace.id, subject.tree)


def _read(workspace: Workspace, subject: Subject) -> tuple[tuple[str, ...], str]:
    table, condition, key = _row(workspace, subject)
    rows = workspace.store.read(f"SELECT tags, text FROM {table} WHERE {condition}", *key)
    return (tuple(json.loads(rows[0][0])), rows[0][1]) if rows else ((), "")


def _write(
    database: sqlite3.Connection, workspace: Workspace, subject: Subject, tags: tuple[str, ...], text: str
) -> None:
    table, condition, key = _row(workspace, subject)
    database.execute(f"DELETE FROM {table} WHERE {condition}", key)
    if tags or text:
        values = (*key, json.dumps(tags), text.encode(errors="replace").decode())
        database.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values)
