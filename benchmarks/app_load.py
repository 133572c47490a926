"""A class on loopback: 30 visitors, each with another sentence, change d at the same moment.

python -m benchmarks.app_load [--visitors N] [--rounds N]
python -m benchmarks.app_load --hide CHECKOUT...

First they all tour the other pages together, each with a workspace of their own in the store. Each visitor speaks
Streamlit's own protocol, since 30 browsers would take the processor from the server. A wait runs from the request until
the server has sent all that it redraws.

With --hide they only hide a sentence with an unknown name on Start, in each checkout of the project in turn.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
import psutil
import websockets
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from dtk_core import Tree, read_tree
from dtk_core.cli.console import print_table
from dtk_core.scenes.examples import EXAMPLES
from tests.browser.harness import running_server

SIZES = (4096, 2048, 16384, 1024)
NEWS = read_tree(EXAMPLES["News, 25 words"])
HIDDEN = "(S (NP (NP (NNP NAME)) (CC and) (NP (PRP I))) (VP (VBD went) (PP (IN to) (NP (DT the) (NN beach)))) (. .))"
NAME_STARTS = ("Giu", "Lore", "Ane", "Sure", "Toli", "Maa")
TOUR: dict[str, tuple[str, Callable[[Tree], dict[str, object]]]] = {
    "Start": ("", lambda tree: {"tree": tree.children[0]}),
    "Parse": ("parse", lambda tree: {"cfg": tree, "words": " ".join(tree.words)}),
    "Compare": ("compare", lambda tree: {"tree": tree, "edit": 1}),
    "Errors": ("errors", lambda tree: {}),
    "the wordless decoder": (
        "decode",
        lambda tree: {"tree": NEWS.with_words([tree.words[0], *NEWS.words[1:]]), "decoder": "wordless"},
    ),
    "Decode": ("decode", lambda tree: {"tree": tree}),
}


class Visitor:
    def __init__(self, socket: Any) -> None:
        self.socket = socket
        self.slider = self.page = self.fragment = self.wordless_view = ""
        self.errors = 0

    async def open(self, page: str, **parameters: object) -> float:
        request = BackMsg()
        request.rerun_script.page_name = page
        request.rerun_script.query_string = urlencode(parameters)
        return await self._run(request, '"parameters"')

    async def change_d(self, d: int) -> float:
        request = BackMsg()
        request.rerun_script.page_script_hash = self.page
        request.rerun_script.widget_states.widgets.add(id=self.slider).string_array_value.data.append(str(d))
        request.rerun_script.fragment_id = self.fragment
        return await self._run(request, f'["d", "{d}"]')

    async def _run(self, request: BackMsg, expected: str) -> float:
        began, payloads = time.perf_counter(), ""
        await self.socket.send(request.SerializeToString())
        while not (message := ForwardMsg.FromString(await self.socket.recv())).HasField("script_finished"):
            element = message.delta.new_element
            self.page = message.navigation.page_script_hash or self.page
            self.errors += element.HasField("exception") or element.alert.format == Alert.ERROR
            if element.slider.id.endswith("param-d"):
                self.slider, self.fragment = element.slider.id, message.delta.fragment_id
            if element.bidi_component.component_name in ("dtk_copy_link", "dtk_link_values"):
                payloads = element.bidi_component.json
            if element.bidi_component.component_name == "dtk_wordless":
                self.wordless_view = element.bidi_component.json
        # The link is drawn last and names the d in use, so this catches a page that stopped early or ignored us.
        self.errors += expected not in payloads
        return time.perf_counter() - began


async def arrive_at(address: str, stack: AsyncExitStack) -> Visitor:
    options: dict[str, Any] = {"max_size": None, "proxy": None, "ping_interval": None, "open_timeout": None}
    socket = websockets.connect(address.replace("http", "ws") + "/_stcore/stream", **options)
    return Visitor(await stack.enter_async_context(socket))


def sentences(count: int) -> list[Tree]:
    """The 25-word example with other words for each visitor: equal work, and nothing for a cache to share."""
    return [NEWS.with_words(f"{word}{number}" for word in NEWS.words) for number in range(count)]


def family() -> list[psutil.Process]:
    """The server and its helpers."""
    return psutil.Process().children(recursive=True)


def processor_seconds() -> np.ndarray:
    """Of the server, and of its helpers together."""
    (server,) = psutil.Process().children()
    return np.array([sum(server.cpu_times()[:2]), sum(sum(one.cpu_times()[:2]) for one in server.children())])


async def settle() -> None:
    """The class reads its first page while the server's helpers start."""
    before = -1.0
    while (now := processor_seconds().sum()) - before > 0.05:
        before = now
        await asyncio.sleep(2)


async def watch_memory(readings: list[int]) -> None:
    processes: list[psutil.Process] = []
    while True:
        processes = processes if len(readings) % 8 else family()
        with suppress(psutil.NoSuchProcess):
            readings.append(sum(process.memory_info().rss for process in processes))
        await asyncio.sleep(0.25)


async def measure(address: str, count: int, rounds: int) -> list[tuple[str, str]]:
    memory: list[int] = []
    everyone: list[Visitor] = []
    watcher = asyncio.create_task(watch_memory(memory))
    async with AsyncExitStack() as stack:
        trees, rows = sentences(count + 6), []

        async def arrive() -> Visitor:
            everyone.append(await arrive_at(address, stack))
            return everyone[-1]

        # A link counts only in a new session, and the earlier ones stay open, as tabs would.
        for title, (page, parameters) in TOUR.items():
            visitors = [await arrive() for _ in range(count)]
            opening = (each.open(page, **parameters(tree)) for each, tree in zip(visitors, trees, strict=False))
            slowest = np.percentile(await asyncio.gather(*opening), 95)
            figures = f"{slowest:.1f}, {max(memory) / 2**20:.0f}"
            rows.append((f"{count} open {title}: 95th percentile, s; peak so far, MB", figures))
        lone: list[float] = []
        crowd: list[float] = []
        ratios: list[float] = []
        lone_work, crowd_work = 0.0, np.zeros(2)
        loners = [await arrive() for _ in range(6)]
        for loner, tree in zip(loners, trees[count:], strict=True):
            await loner.open("decode", tree=tree)
        await settle()
        for d in SIZES[:rounds]:
            # The first visitor at a new d makes the labels' vectors for everyone, which would flatter the ratio.
            await loners[0].change_d(d)
            began = processor_seconds()
            alone = [await loner.change_d(d) for loner in loners[1:]]
            between = processor_seconds()
            together = await asyncio.gather(*(visitor.change_d(d) for visitor in visitors))
            lone_work += (between - began).sum() / len(alone) / rounds
            crowd_work += (processor_seconds() - between) / count / rounds
            ratios.append(float(np.percentile(together, 95)) / statistics.mean(alone))
            lone += alone
            crowd += together
    watcher.cancel()
    return [
        *rows,
        ("a lone visitor's mean wait, s", f"{statistics.mean(lone):.3f}"),
        (f"{count} at once: median wait, s", f"{statistics.median(crowd):.2f}"),
        (f"{count} at once: 95th percentile, s", f"{np.percentile(crowd, 95):.2f}"),
        ("that over the lone wait, round by round", ", ".join(f"{ratio:.1f}" for ratio in ratios)),
        ("processor time of a lone change, s", f"{lone_work:.3f}"),
        ("of a change in the crowd: server, helpers, s", f"{crowd_work[0]:.3f}, {crowd_work[1]:.3f}"),
        ("errors", str(sum(visitor.errors for visitor in everyone))),
        ("peak memory with helpers, MB", f"{max(memory) / 2**20:.0f}"),
    ]


async def measure_hiding(address: str, count: int) -> list[float]:
    """The median and the 95th percentile of the waits, the processor time of each, the errors, and the names found."""
    names = [f"{start}{end}" for end in ("lia", "nzo", "dwin", "resh", "mka", "tje") for start in NAME_STARTS]
    trees = [
        HIDDEN.replace("NAME", names[number % len(names)] + "a" * (number // len(names))) for number in range(count + 2)
    ]
    async with AsyncExitStack() as stack:
        visitors = [await arrive_at(address, stack) for _ in trees]
        for early, tree in zip(visitors[count:], trees[count:], strict=True):
            await early.open("", tree=tree, hide=1)
            await settle()
        began = processor_seconds().sum()
        waits = await asyncio.gather(
            *(each.open("", tree=tree, hide=1) for each, tree in zip(visitors[:count], trees, strict=False))
        )
        work = (processor_seconds().sum() - began) / count
    # A page that never decoded would be quick too.
    errors = sum(each.errors + ("beach" not in each.wordless_view) for each in visitors)
    found = sum(
        read_tree(tree).words[0] in each.wordless_view for each, tree in zip(visitors[:count], trees, strict=False)
    )
    return [statistics.median(waits), float(np.percentile(waits, 95)), work, errors, found]


def compare_hiding(checkouts: list[Path], count: int) -> None:
    rows = []
    for checkout in checkouts:
        environment = {"PYTHONPATH": str(checkout.resolve())}
        with tempfile.TemporaryDirectory() as folder, running_server(folder, environment) as address:
            rows.append(asyncio.run(measure_hiding(address, count)))
    print_table(
        [
            "checkout",
            "median wait, s",
            "95th percentile, s",
            "processor time each, s",
            "errors",
            "names back",
            "median over the first's",
        ],
        [
            [checkout, *(f"{figure:.3g}" for figure in (*row, row[0] / rows[0][0]))]
            for checkout, row in zip(checkouts, rows, strict=True)
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, len(SIZES) + 1))
    parser.add_argument("--hide", nargs="+", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    if options.hide:
        compare_hiding(options.hide, options.visitors)
        return
    with tempfile.TemporaryDirectory() as folder, running_server(folder) as address:
        rows = asyncio.run(measure(address, options.visitors, options.rounds))
    print_table(["measure", "value"], rows)


if __name__ == "__main__":
    main()
