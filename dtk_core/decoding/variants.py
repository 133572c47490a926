"""What a list leaves out but suggests: its words in other letter cases, and short numbers."""

from functools import lru_cache
from itertools import chain, islice

from dtk_core.decoding.vocabulary import Vocabulary

_MOST_VARIANTS = 100_000
_IN_CAPITALS = 16_384
"""Only the first so many words of a list are tried all in capitals."""


@lru_cache(maxsize=1)
def variants(vocabulary: Vocabulary) -> tuple[str, ...]:
    words = vocabulary.words
    forms = chain(
        map(str, range(10_000)),
        (f"{number / 10:.1f}" for number in range(1000)),
        (f"{number / 100:.2f}" for number in range(10_000)),
        (f"{number},000" for number in range(1, 1000)),
        (word.upper() for word in words[:_IN_CAPITALS]),
        (form for word in words for form in (word.lower(), word.capitalize())),
    )
    return tuple(dict.fromkeys(islice((form for form in forms if form not in vocabulary), _MOST_VARIANTS)))
