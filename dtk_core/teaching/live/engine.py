"""What `assets/live/worker.js` calls. The page holds the tab's state, and sends it with every request."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from dtk_core.base import limits
from dtk_core.base.errors import DtkError, LimitError
from dtk_core.base.serving import upload_megabytes
from dtk_core.scenes import blocks
from dtk_core.scenes.blocks import Block, NewFile, Pick
from dtk_core.scenes.editing import EditHistory
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence, error_blocks
from dtk_core.scenes.pages import scene
from dtk_core.scenes.parameter import as_text, files_name
from dtk_core.scenes.table import PARAMETERS, with_values
from dtk_core.scenes.yours import with_typed
from dtk_core.teaching.live.host import Needed, Superseded, WorkerHost
from dtk_core.teaching.site.parts import Part, PartWriter, action_name

Message = dict[str, Any]
UPLOAD_BYTES = limits.Limit(upload_megabytes() * 2**20, "bytes in one file")
INCOMING, OUTGOING = "incoming", "outgoing"
"""The files through which an upload and a download pass."""


class Engine:
    def __init__(self, folder: str, is_wanted: Callable[[], bool], say: Callable[[str], None]) -> None:
        self.folder, self.is_wanted, self.say = Path(folder), is_wanted, say
        self.histories: dict[str, EditHistory] = defaultdict(EditHistory)
        self._readings: dict[str, tuple[object, Any]] = {}
        self._on_screen: tuple[object, dict[str, Block]] = None, {}

    def answer(self, request: str) -> str:
        """With an `action`, the state that it leads to. Without one, the scene of the state."""
        asked = json.loads(request)
        host = WorkerHost(self.folder, asked["fetched"], asked["yours"], self.is_wanted, self._readings)
        try:
            return json.dumps(self._act(asked, host) if "action" in asked else self._show(asked, host))
        except Needed as needed:
            return json.dumps({"needs": str(needed)})
        except Superseded:
            return "{}"
        except DtkError as error:
            return json.dumps({"complaint": as_sentence(error)})

    def _show(self, asked: Message, host: WorkerHost) -> Message:
        if asked.get("isLink"):
            try:
                limits.LINK_CHARACTERS.check(len(urlencode(asked["texts"], safe="()")))
            except LimitError as error:
                return self._show(asked | {"texts": {}}, host) | {"complaint": f"The link was not opened: {error}."}
        writer = _LiveWriter(self, asked, host)
        parts, link = writer.scene(), writer.inputs.link
        self._on_screen = (asked["page"], writer.texts), writer.blocks
        refused = link.refused.items() if asked.get("isLink") else ()
        return {
            "parts": parts,
            "shared": writer.shared,
            "texts": writer.texts,
            "yours": _yours(host, writer.texts, writer.settled.intersection(asked.get("edited", ()))),
            "link": link.values,
            "omissions": link.omissions,
            "complaint": " ".join(f"The link's “{name}” was left out: {reason}." for name, reason in refused),
        }

    def _act(self, asked: Message, host: WorkerHost) -> Message:
        block, texts = self._find(asked, host)
        if isinstance(block, blocks.Download):
            made = block.make()
            (self.folder / OUTGOING).write_bytes(made.encode(errors="replace") if isinstance(made, str) else made)
            return {"download": block.file_name}
        pick = dict(self._pick(block, asked.get("value")) or {})
        files = {name: (it.name, host.add_file(it.data)) for name, it in pick.items() if isinstance(it, NewFile)}
        after = with_values(texts, pick | {name: json.dumps([file]) for name, file in files.items()})
        if files and isinstance(taken := self._find(asked | {"texts": after}, host)[0], blocks.FileInput):
            after = with_values(after, taken.then())
        opens = block.opens if isinstance(block, blocks.Button) else ""
        edited = [] if opens else [*pick, *texts.keys() - after.keys()]
        return {
            "texts": after,
            "opens": opens,
            "edited": edited,
            "yours": _yours(host, after, edited),
            "files": [digest for _, digest in files.values()],
            "jumps": "step" in pick,
            "control": block.name if isinstance(block, blocks.Control) else "",
            "triesAgain": isinstance(block, blocks.Button) and block.pick == {},
        }

    def _find(self, asked: Message, host: WorkerHost) -> tuple[Block | None, dict[str, str]]:
        """The block that the action names, and the state as its scene has settled it."""
        state, known = self._on_screen
        if state == (asked["page"], asked["texts"]) and asked["action"] in known:
            return known[asked["action"]], asked["texts"]
        writer = _LiveWriter(self, asked, host)
        writer.scene(until=asked["action"])
        return writer.blocks.get(asked["action"]), writer.texts

    def _pick(self, block: Block | None, value: Any) -> Pick | None:
        """None where an earlier action has taken the block away."""
        match block:
            case blocks.Control():
                return block.change(_control_value(block, value))
            case blocks.Button():
                return block.pick
            case blocks.Menu():
                return block.picks.get(value)
            case blocks.Picture(click=click) if click:
                return click(value)
            case blocks.Cards(cards) if value < len(cards):
                return cards[value].pick
            case blocks.Editor(tree, key, change):
                edited = self.histories[key].carry_out(value, tree)
                return None if edited is None else change(edited)
            case blocks.FileInput(name) if value is None:
                return {files_name(name): ""}
            case blocks.FileInput(name):
                UPLOAD_BYTES.check(value["size"], value["name"])
                return {files_name(name): NewFile(value["name"], (self.folder / INCOMING).read_bytes())}
        return None


class _Reached(BaseException):
    """The block that was looked for has come, and the rest of the scene need not be worked out."""


class _LiveWriter(PartWriter):
    def __init__(self, engine: Engine, asked: Message, host: WorkerHost) -> None:
        super().__init__(Inputs(asked["page"], asked["texts"], host, last_changed=lambda: asked.get("control", "")))
        self.engine, self.host, self.open_panels = engine, host, asked.get("open", ())
        self.texts: dict[str, str] = dict(asked["texts"])
        self.blocks: dict[str, Block] = {}
        self.settled: set[str] = set()
        self._wanted = ""

    def scene(self, until: str = "") -> list[int]:
        self._wanted = until
        try:
            return self.all(_scene(self.inputs))
        except _Reached:
            return []

    def all(self, some: Iterable[Block]) -> list[int]:
        places = []
        try:
            for block in some:
                places += super().all([block])
        except DtkError as error:
            places += super().all(error_blocks(error))
        return places

    def part(self, block: Block) -> Part | None:
        if name := action_name(block):
            self.blocks[name] = block
            if name == self._wanted:
                raise _Reached
        match block:
            case blocks.Settle(values):
                self.texts |= {name: as_text(value) for name, value in values.items()}
                self.settled.update(values)
            case blocks.Plot() if self._wanted:
                return None
            case blocks.Plot():
                self.host.need("plots")
            case blocks.Busy(title):
                self.engine.say(title)
            case blocks.Panel(title, _, key) if key and title not in self.open_panels:
                return {"kind": "folded", "title": title, "parts": [], "class": "panel", "isLazy": True}
        return super().part(block)

    def history(self, key: str) -> EditHistory:
        return self.engine.histories[key]


def _scene(inputs: Inputs) -> Iterable[Block]:
    if inputs.page in PARAMETERS:
        return scene(inputs)
    from dtk_core.teaching.questions.scene import question_scene  # Slow to import.

    return question_scene(inputs)


def _control_value(control: blocks.Control, sent: Any) -> Any:
    """The page sends a value as a link spells it, and a list of such for pills."""
    options = {as_text(option): option for option in control.options}
    if control.kind == "pills":
        return [options[each] for each in sent if each in options]
    if control.kind == "toggle":
        return sent == "1"
    if control.kind in ("line", "lines"):
        return sent[: control.most_characters]
    if sent in options:
        return options[sent]
    if control.setting is None:
        return control.value
    return None if not sent and control.placeholder else control.setting.read(sent)


def _yours(host: WorkerHost, texts: dict[str, str], edited: Iterable[str]) -> dict[str, Any]:
    lists: dict[str, Any] = {}
    for kind, entries in with_typed(lambda kind: lists.get(kind) or host.yours(kind), texts, set(edited)):
        lists[kind] = entries
    return lists
