"""A wheel in a fresh environment, without downloading or compiling what this one already has."""

import shutil
import subprocess
import sys
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement


def install_beside_links(wheel, python, checkout):
    """The environment sees only what the wheel declares, so an undeclared import still fails there."""
    asked = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(subprocess.check_output([python, "-c", asked], text=True).strip())
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", wheel], check=True)
    for needed in _needed_by(Distribution.at(next(packages.glob("dtk_explorer-*.dist-info")))):
        for top in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(needed.locate_file(top))
    _reuse_compiled_code(checkout, packages)


def _needed_by(root):
    found, pending = {}, [(root, "")]
    while pending:
        parent, extra = pending.pop()
        for wanted in map(Requirement, parent.requires or ()):
            if wanted.marker and not wanted.marker.evaluate({"extra": extra}):
                continue
            here = distribution(wanted.name)
            assert wanted.specifier.contains(here.version, prereleases=True), f"{parent.name} needs {wanted}"
            for each in {"", *wanted.extras}:
                if (here.name, each) not in found:
                    found[here.name, each] = here
                    pending.append((here, each))
    return found.values()


def _reuse_compiled_code(checkout, packages):
    """numba trusts its cache where the source file has the same size and time."""
    for source in (checkout / "dtk_core").rglob("*.py"):
        installed = packages / source.relative_to(checkout)
        for cached in source.parent.glob(f"__pycache__/{source.stem}.*.nb[ic]"):
            shutil.copystat(source, installed)
            (installed.parent / "__pycache__").mkdir(exist_ok=True)
            shutil.copy(cached, installed.parent / "__pycache__")
