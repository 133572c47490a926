"""`dtk pack`: a course as a site that needs no server."""

from pathlib import Path
from typing import Annotated

import typer

from dtk_core.base.errors import InputError
from dtk_core.cli.console import notify, progress_bar
from dtk_core.cli.outputs import Force


def command(
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the site goes.")],
    file: Annotated[str | None, typer.Argument(metavar="[COURSE]", help="A course file, in TOML.")] = None,
    example: Annotated[bool, typer.Option("--example", help="Pack our own demo, lessons and galleries.")] = False,
    live: Annotated[
        bool, typer.Option("--live", help="Make a live site, which takes visitors' own input. Needs npm.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a course as a static site, which opens from a folder or from any static host."""
    from dtk_core.teaching.courses.reading import load_course
    from dtk_core.teaching.site.building import example_course, site_files
    from dtk_core.teaching.site.folder import earlier_files, write_site

    if example == (file is not None):
        raise InputError("give either a course file or --example")
    course = load_course(file) if file else example_course()
    notify(course.notices)
    earlier_files(folder, force)
    with progress_bar("Working out the examples") as progress:
        files = site_files(course, progress, live)
    write_site(files, folder, force)
    print(f"{folder / 'index.html'}: {len(files):,} files, {sum(map(len, files.values())) / 1e6:.1f} MB")
