"""A user's guesses at the words that the wordless decoder left as gaps. The vector confirms or rejects each."""

from collections.abc import Iterable

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.decoding.result import DecodeResult
from dtk_core.trees.tree import escape_brackets

GUESSES = Limit(50, "guesses at once")
GUESS_CHARACTERS = Limit(1_000, "characters in one guess")


def read_guesses(text: str) -> tuple[str, ...]:
    """Words with spaces between them."""
    return checked_guesses(escape_brackets(text).split())


def checked_guesses(guesses: Iterable[str]) -> tuple[str, ...]:
    listed = tuple(guesses)
    if isinstance(guesses, str) or not all(isinstance(guess, str) and guess for guess in listed):
        raise InputError("guesses are a list of words")
    GUESSES.check(len(listed))
    GUESS_CHARACTERS.check(max(map(len, listed), default=0))
    return tuple(dict.fromkeys(listed))


def guess_verdict(result: DecodeResult, guess: str) -> str:
    """For a result that was decoded with this guess."""
    trees = [*filter(None, [result.tree]), *(piece.node for piece in result.pieces)]
    if result.is_noise:
        return f"The vector is too noisy to judge “{guess}”."
    return f"The vector {'confirms' if any(guess in tree.words for tree in trees) else 'rejects'} “{guess}”."
