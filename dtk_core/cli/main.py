"""The entry point: gathers the subcommands, and turns every expected fault into one message and exit status 2."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

import typer

from dtk_core.base.errors import DtkError
from dtk_core.cli.outputs import guarded

SUBCOMMANDS = (
    "app", "trees", "parse", "cky", "encode", "decode", "evaluate", "errors", "compare", "gram", "sts", "classify",
    "wordspace", "draw", "worksheet", "pack", "mark", "download", "work",
)  # fmt: skip


def build_app(names: Sequence[str] = SUBCOMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def overview() -> None:
        """Pack parse trees into vectors, decode them again, and compare sentences with tree kernels."""

    for name in names:
        app.command(name)(guarded(importlib.import_module(f"dtk_core.cli.{name}").command))
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Loading only the subcommand that was asked for keeps start-up short.
    names = arguments[:1] if arguments and arguments[0] in SUBCOMMANDS else SUBCOMMANDS
    try:
        build_app(names)(arguments, prog_name="dtk")
    except DtkError as error:
        print(f"dtk: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"dtk: {error.filename or 'output'}: {(error.strerror or str(error)).lower()}", file=sys.stderr)
        # Leaving at once avoids a second failure, with a traceback, when Python flushes the output.
        os._exit(2)
