"""The release's number. Stored and saved results carry it."""

VERSION = "0.2.0"


def continued(made_by: str) -> str:
    """For results that this release adds to."""
    return made_by if VERSION in made_by.split(" and ") else f"{made_by} and {VERSION}"
