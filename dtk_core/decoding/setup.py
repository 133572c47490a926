"""The one description of a decoding: a decoder with every setting of the vector and the search."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from dtk_core.base.limits import Limit
from dtk_core.base.settings import Declaration, check_fields, declarations, declare
from dtk_core.decoding.decoders import DECODER, RECORDS, Decoder
from dtk_core.decoding.settings import NOISE, SearchSettings
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.settings import BITS, DROPPED

RUNS = Limit(1_000, "combinations of settings in one evaluation")


@dataclass(frozen=True)
class Setup:
    decoder: str = field(metadata={"declaration": DECODER})
    encoder: Encoder = field(default_factory=Encoder)
    settings: SearchSettings = field(default_factory=SearchSettings)
    noise: float = declare(NOISE)
    bits: int = declare(BITS)
    dropped: float = declare(DROPPED)

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def record(self) -> Decoder:
        return RECORDS[self.decoder]

    @property
    def values(self) -> dict[str, Any]:
        """By the names in `SETTINGS`."""
        own = {name: getattr(self, name) for name in declarations(Setup)}
        return {"decoder": self.decoder, **asdict(self.encoder), **asdict(self.settings), **own}

    @property
    def effective(self) -> Self:
        """Equal for setups that must give equal results, as the residual decoder's do whatever p is."""
        read = {name: getattr(self.settings, name) for name in self.record.settings}
        return replace(self, settings=SearchSettings(**read))

    def heeds(self, name: str) -> bool:
        """Whether a setting makes a difference to this decoding."""
        return name not in SEARCH_SETTINGS or self.record.heeds(name, self.settings)

    def but(self, **values: Any) -> Self:
        """Takes any of the names in `SETTINGS`."""
        encoding = {name: values.pop(name) for name in ENCODER_SETTINGS if name in values}
        own = {name: values.pop(name) for name in declarations(Setup) if name in values}
        return replace(
            self, encoder=replace(self.encoder, **encoding), settings=replace(self.settings, **values), **own
        )

    def varied(self, **choices: Sequence[Any]) -> tuple[Self, ...]:
        """Every combination, the last name changing fastest: `setup.varied(d=[1024, 2048], p=[1.5, 2])`."""
        combinations = list(itertools.islice(itertools.product(*map(dict.fromkeys, choices.values())), RUNS.most + 1))
        RUNS.check(len(combinations))
        return tuple(self.but(**dict(zip(choices, values, strict=True))) for values in combinations)


ENCODER_SETTINGS = declarations(Encoder)
SEARCH_SETTINGS = declarations(SearchSettings)
SETTINGS: Mapping[str, Declaration] = {"decoder": DECODER, **ENCODER_SETTINGS, **SEARCH_SETTINGS, **declarations(Setup)}
"""Every setting of a decoding. Flags, link parameters and panels are made from this table."""
DEFAULT_SETUP = Setup(DECODER.default)
