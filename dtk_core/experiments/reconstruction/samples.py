"""The two treebanks that need no file from the user: our own sentences, and NLTK's sample of the Penn Treebank."""

import io
import threading
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile

from dtk_core.base.errors import DtkError
from dtk_core.base.text import decode_text, read_bytes
from dtk_core.trees.reading import Finding, gather
from dtk_core.trees.tree import Tree
from dtk_core.trees.treebanks import find_in_file, find_in_paths

_PENN_PLACES = ("corpora/treebank/combined/", "corpora/treebank.zip/treebank/combined/")
_download_lock = threading.Lock()


def find_in_sample(name: str, clean: bool = True) -> Iterator[Finding]:
    """`name` is "bundled" or "penn"."""
    for file_name, data in _penn_files() if name == "penn" else [("sentences.ptb", read_bytes(_bundled_file()))]:
        yield from find_in_file(decode_text(data, file_name), clean)


def load_treebank(path: str | Path | None = None, clean: bool = True) -> list[Tree]:
    """The trees of a file or a folder, or else the bundled ones. Raises `InputError` for the first that is broken."""
    scan = gather(find_in_sample("bundled", clean) if path is None else find_in_paths([path], clean))
    if scan.errors:
        raise scan.errors[0]
    return list(scan.trees)


def penn_sample_is_present() -> bool:
    return _penn_folder() is not None


def download_penn_sample() -> None:
    """Through nltk's downloader, into its usual folder."""
    import nltk

    with _download_lock:
        if penn_sample_is_present():
            return
        try:
            nltk.download("treebank", quiet=True, raise_on_error=True, print_error_to=io.StringIO())
        except (OSError, ValueError, BadZipFile) as error:
            raise DtkError(
                f"NLTK's downloader could not fetch the Penn Treebank sample ({error}). "
                "Without a network, set NLTK_DATA to an nltk_data folder that holds it, or give its files"
            ) from error


def _penn_folder() -> object | None:
    import nltk

    for place in _PENN_PLACES:
        try:
            return nltk.data.find(place)
        except (LookupError, OSError, BadZipFile):
            continue
    return None


def _penn_files() -> Iterator[tuple[str, bytes]]:
    from nltk.corpus.reader import find_corpus_fileids

    folder = _penn_folder()
    if folder is None:
        raise DtkError(
            "NLTK's Penn Treebank sample was not found: run `python -m nltk.downloader treebank`, "
            "or set NLTK_DATA to an nltk_data folder that holds it"
        )
    for name in find_corpus_fileids(folder, r"wsj_.*\.mrg"):
        with folder.join(name).open() as file:  # type: ignore[attr-defined]
            yield name, file.read()


def _bundled_file() -> Path:
    package = Path(__file__).resolve().parents[2]
    in_wheel = package / "app_files"
    return (in_wheel if in_wheel.is_dir() else package.parent) / "assets" / "corpus" / "sentences.ptb"
