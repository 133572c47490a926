"""The engine's files in three packs, so that a page fetches only what it needs."""

import gzip
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import dtk_core
from dtk_core.base.assets import ASSETS, asset_text
from dtk_core.language.model.model_files import REPOSITORY, read_model_files
from dtk_core.language.parser.parsing import WEIGHTS_FILE
from dtk_core.language.spaces.named_space import NAMES_FILE
from dtk_core.teaching.live.runtimes import LICENCE_TEXTS, NUMPY, ONNX_RUNTIME, PYODIDE

_LIBRARY = Path(dtk_core.__file__).parent
_PURE_PACKAGES = {
    "core": (
        "cachetools",
        "charset-normalizer",
        "conllu",
        "graphviz",
        "latex2mathml",
        "lemminflect",
        "markdown-it-py",
        "mdurl",
    ),
    "plots": ("narwhals", "packaging", "plotly"),
}
_UNUSED = re.compile(
    r"__pycache__|\.(so|pyd|js|pyi|map)$|^\.\.|labextension|datasets/|/tests/"
    r"|^plotly/(express|figure_factory|matplotlylib)/"
)
_WITH_THE_MODEL = (WEIGHTS_FILE, NAMES_FILE)
_NOT_FOR_BROWSERS = ("app_files", "cli", "store")
_SCENE_ASSETS = ("examples", "compare", "grammars", "start", "documents", "figure", "results")


def engine_files() -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files by their paths in the site, and the list of each pack's files that the page reads."""
    pyodide = PYODIDE.files(
        "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
    )
    model = {Path(file.name).name: content for file, content in read_model_files().items()}
    packs = {
        "core": pyodide | {
            "worker.js": asset_text("live/networks.js", "live/worker.js").encode(),
            "numpy.zip": _zipped(_numpy()),
            "library.zip": _zipped(dict(_own_files()) | _installed("core")),
        },
        "plots": {"plots.zip": _zipped(_installed("plots"))},
        "model": ONNX_RUNTIME.files("dist/ort-wasm-simd-threaded.mjs", "dist/ort-wasm-simd-threaded.wasm")
        | model | {name: (_LIBRARY / "data" / name).read_bytes() for name in _WITH_THE_MODEL},
    }  # fmt: skip
    files, listed = {"engine/licences.txt": _licences().encode()}, {}
    for pack, contents in packs.items():
        # Plain static hosts compress none of these, so the browser unpacks them itself.
        packed = {name: gzip.compress(content, 6, mtime=0) for name, content in contents.items()}
        paths = {name: f"engine/{hashlib.sha256(content).hexdigest()[:16]}.bin" for name, content in packed.items()}
        files |= {paths[name]: content for name, content in packed.items()}
        listed[pack] = [{"name": name, "path": paths[name], "size": len(packed[name])} for name in contents]
    return files, listed


def _own_files() -> Iterator[tuple[str, bytes]]:
    for file in sorted(_LIBRARY.rglob("*")):
        name = file.relative_to(_LIBRARY).as_posix()
        is_unused = name.startswith(_NOT_FOR_BROWSERS) or file.name in _WITH_THE_MODEL or "__pycache__" in name
        if file.is_file() and not is_unused:
            yield f"dtk_core/{name}", file.read_bytes()
    for file in sorted(ASSETS.rglob("*")):
        if file.is_file() and (name := file.relative_to(ASSETS).as_posix()).startswith(_SCENE_ASSETS):
            yield f"dtk_core/app_files/assets/{name}", file.read_bytes()


def _installed(pack: str) -> dict[str, bytes]:
    files = (file for package in _PURE_PACKAGES[pack] for file in metadata.files(package) or ())
    # Other records of an installation may name places on the packer's machine.
    wanted = (file for file in files if ".dist-info" not in file.parts[0] or file.name == "METADATA")
    return {file.as_posix(): file.read_binary() for file in wanted if not _UNUSED.search(file.as_posix())}


def _numpy() -> dict[str, bytes]:
    with zipfile.ZipFile(NUMPY.archive()) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if not re.search(r"/tests/|\.(pyi|h|a)$|/$", name)}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that a pack which has not changed keeps its name, and its place in browsers' caches."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _licences() -> str:
    works = {
        f"Pyodide {PYODIDE.version}, by the Pyodide contributors; source: github.com/pyodide/pyodide": "MPL-2.0",
        "Python, in Pyodide. Copyright (c) 2001 Python Software Foundation; All Rights Reserved": "PSF-2.0",
        f"ONNX Runtime {ONNX_RUNTIME.version}. Copyright (c) Microsoft Corporation": "MIT",
        f"{REPOSITORY}, after sentence-transformers/all-MiniLM-L6-v2": "Apache-2.0",
    }
    texts = LICENCE_TEXTS.files(*(f"licenses/{name}.json" for name in works.values()))
    sections = {work: json.loads(texts[f"{name}.json"])["licenseText"] for work, name in works.items()}
    sections |= {name: text.decode(errors="replace") for name, text in _numpy().items() if "/licenses/" in name}
    for package in (each for packages in _PURE_PACKAGES.values() for each in packages):
        found = (file for file in metadata.files(package) or () if file.name.upper().startswith("LICENSE"))
        sections[f"{package} {metadata.version(package)}"] = "\n".join(file.read_text("utf-8") for file in found)
    for name in ("english-words-licence.txt", "parser-card.md"):
        sections[name] = (_LIBRARY / "data" / name).read_text("utf-8")
    return "\n\n".join(f"{'=' * 72}\n{work}\n{'=' * 72}\n{text}" for work, text in sections.items())
