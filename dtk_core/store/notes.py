"""A workspace's tags and notes. They go by the tree's text, and so follow a sentence from run to run."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from dtk_core.base.limits import Limit
from dtk_core.experiments.reconstruction.records import restore
from dtk_core.experiments.reconstruction.results import Note
from dtk_core.store.workspace import Workspace

NOTE_CHARACTERS = Limit(20_000, "characters in a note")
TAG_CHARACTERS = Limit(60, "characters in a tag")
TAGS = Limit(30, "tags on one sentence")


@dataclass(frozen=True)
class _Change:
    """What the review screen sends: a tag switched on or off, or a note's new text."""

    kind: Literal["tag", "note"]
    tree: str
    tag: str = ""
    is_on: Annotated[bool, Field(alias="isOn")] = True
    text: str = ""
    seen: tuple[str, ...] = ()


def apply_change(workspace: Workspace, sent: object) -> None:
    change = restore(_Change, sent, "the change")
    if change.kind == "note":
        change_text(workspace, change.tree, change.text, change.seen)
    else:
        change_tags(workspace, change.tree, **{"add" if change.is_on else "remove": [change.tag]})


def notes_of(workspace: Workspace) -> dict[str, Note]:
    """The one that was changed last comes last."""
    rows = workspace.store.read("SELECT tree, tags, text FROM notes WHERE workspace = ? ORDER BY rowid", workspace.id)
    return {tree: Note(tuple(json.loads(tags)), text) for tree, tags, text in rows}


def change_tags(workspace: Workspace, tree: str, add: Collection[str] = (), remove: Collection[str] = ()) -> None:
    """A change, not a whole list, so that two tabs undo nothing of each other's."""
    added = [" ".join(tag.split()) for tag in add if tag.strip()]
    TAG_CHARACTERS.check(max(map(len, added), default=0))
    with workspace.writing() as database:
        note = _note(workspace, tree)
        tags = tuple(tag for tag in dict.fromkeys([*note.tags, *added]) if tag not in remove)
        if len(tags) > len(note.tags):
            TAGS.check(len(tags))
        _write(database, workspace, tree, Note(tags, note.text))


def change_text(workspace: Workspace, tree: str, text: str, seen: Collection[str] = ("",)) -> None:
    """`seen` holds the versions that the writer started from. What another tab wrote meanwhile is kept above it."""
    NOTE_CHARACTERS.check(len(text))
    with workspace.writing() as database:
        note = _note(workspace, tree)
        _write(database, workspace, tree, Note(note.tags, text if note.text in seen else _joined(note.text, text)))


def numbered_tags(earlier: Sequence[str], notes: Mapping[str, Note]) -> list[str]:
    """Tags in the order of their keys. None moves: a new one takes the first place that is free, which is ""."""
    tags = list(earlier)
    for tag in sorted({tag for note in notes.values() for tag in note.tags} - set(tags), key=str.casefold):
        place = tags.index("") if "" in tags else len(tags)
        tags[place : place + 1] = [tag]
    return tags


def add_notes(workspace: Workspace, notes: Mapping[str, Note]) -> None:
    """From a file. Both sides' tags and texts are kept."""
    with workspace.writing() as database:
        for tree, theirs in notes.items():
            ours = _note(workspace, tree)
            tags = tuple(dict.fromkeys(ours.tags + theirs.tags))
            _write(database, workspace, tree, Note(tags, _joined(ours.text, theirs.text)))


def _joined(first: str, second: str) -> str:
    return first if second in first else second if first in second else f"{first}\n{second}"


def _note(workspace: Workspace, tree: str) -> Note:
    rows = workspace.store.read("SELECT tags, text FROM notes WHERE workspace = ? AND tree = ?", workspace.id, tree)
    return Note(tuple(json.loads(rows[0][0])), rows[0][1]) if rows else Note()


def _write(database: sqlite3.Connection, workspace: Workspace, tree: str, note: Note) -> None:
    if note == Note():
        database.execute("DELETE FROM notes WHERE workspace = ? AND tree = ?", (workspace.id, tree))
    else:
        text = note.text.encode(errors="replace").decode()
        database.execute("REPLACE INTO notes VALUES (?, ?, ?, ?)", (workspace.id, tree, json.dumps(note.tags), text))
