"""Writes a site into a folder, and touches no file there that an earlier site did not bring."""

import re
from collections.abc import Mapping
from pathlib import Path

from dtk_core.base.errors import InputError
from dtk_core.base.saving import FileFormat, write_text, write_whole
from dtk_core.base.text import read_text
from dtk_core.scenes.table import PARAMETERS

SITE = FileFormat("dtk-site", 1, "the list of a site's files")
LIST = "dtk-site.json"
_OURS = re.compile(
    rf"(({'|'.join(PARAMETERS)})/)?index\.html|site\.(js|css)|icon\.svg|(plotly|offline)\.js|data/[0-9a-f]{{16}}\.js"
    r"|engine/([0-9a-f]{16}\.bin|licences\.txt)"
)
_DIGEST = re.compile("[0-9a-f]{16}")


def earlier_files(folder: Path, force: bool = False) -> set[str]:
    """Refuses a folder in which a site would overwrite anything else, unless by `force`."""
    if folder.exists() and not folder.is_dir():
        raise InputError("cannot hold a site: it is a file, not a folder", str(folder))
    listed, foreign = None, []
    if (folder / LIST).exists():
        try:
            listed = SITE.loads(read_text(folder / LIST).text).get("files")
        except InputError:
            foreign.append(folder / LIST)
    earlier = {name for name in map(str, listed if isinstance(listed, list) else ()) if _OURS.fullmatch(name)}
    present = {path.relative_to(folder).as_posix() for depth in ("*", "*/*") for path in folder.glob(depth)}
    # A file that is named by its digest is ours, whichever list it is in.
    foreign += [
        folder / name for name in sorted(present - earlier) if _OURS.fullmatch(name) and not _DIGEST.search(name)
    ]
    if foreign and not force:
        cause = "is not from dtk pack, and the site would overwrite it; choose another folder, or add --force"
        raise InputError(cause, str(foreign[0]))
    return earlier


def write_site(files: Mapping[str, bytes], folder: Path, force: bool = False) -> None:
    """The index comes last, and the old site's data goes only then, so a visitor never meets half a site."""
    earlier = earlier_files(folder, force)
    for inner in {(folder / name).parent for name in files}:
        inner.mkdir(parents=True, exist_ok=True)
    write_text(folder / LIST, SITE.dumps({"files": sorted({*earlier, *files})}))
    for name in sorted(files, key=lambda name: (name == "offline.js", name == "index.html", name == "site.js")):
        with write_whole(folder / name) as file:
            file.write(files[name])
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    write_text(folder / LIST, SITE.dumps({"files": sorted(files)}))
