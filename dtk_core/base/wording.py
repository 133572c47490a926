"""Numbers in messages."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in “1 pair” and “2,000 pairs”."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
