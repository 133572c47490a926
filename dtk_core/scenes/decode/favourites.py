"""For the PCFG decoder: the grammar's favourite parse beside the vector's, and which of them won."""

import math
from collections.abc import Iterator

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.result import Candidate
from dtk_core.decoding.settings import TRUST
from dtk_core.render.trees.comparison import rival_looks
from dtk_core.scenes.blocks import Block, SideBySide, Text, caption, tree_picture
from dtk_core.scenes.decode.outcome import Outcome, outcome
from dtk_core.scenes.host import Host


def favourites_blocks(host: Host, attempt: Attempt, done: Outcome) -> Iterator[Block]:
    by_vector = outcome(host, attempt.but(trust=TRUST.high)).result
    favourite = outcome(host, attempt.but(trust=0.0)).result.tree
    likeliest, nearest = next(each for each in by_vector.candidates if each.tree == favourite), by_vector.candidates[0]
    if likeliest.tree == nearest.tree:
        yield Text("The grammar and the vector favour the same parse, so trust makes no difference here.")
        return
    winners = {likeliest.tree: "the grammar overrules the vector", nearest.tree: "the vector overrules the grammar"}
    winner = winners.get(done.result.candidates[0].tree, "the decoder chooses a third parse, as a compromise")
    yield Text(f"**At a trust of {attempt.settings.trust:g}, {winner}.** {_contest(attempt, likeliest, nearest)}")
    pictures = []
    for side, own, rival in (("grammar", likeliest.tree, nearest.tree), ("vector", nearest.tree, likeliest.tree)):
        heading = f"The {side}'s favourite" + " · chosen" * (own == done.result.tree)
        pictures.append(tree_picture(own, f"favourite-{side}", rival_looks(own, rival), heading, heading=heading))
    yield SideBySide(pictures)
    exact = " An exact vector wins with very little trust. For a closer contest, add noise under “More settings”."
    yield caption("≠ marks a node that the other parse lacks." + exact * by_vector.verified, centred=True)


def _contest(attempt: Attempt, likeliest: Candidate, nearest: Candidate) -> str:
    powers = ((likeliest.log_probability or 0.0) - (nearest.log_probability or 0.0)) / math.log(10)
    odds = f"{10**powers:,.{int(powers < 1)}f} times" if powers < 6 else "over a million times"
    low, high = (attempt.cosine_of(each.tree) for each in (likeliest, nearest))
    digits = 2 if high - low > 0.02 else 3
    return (
        f"The grammar's favourite is {odds} as likely, "
        f"but its cosine to the vector is {low:z.{digits}f} against {high:z.{digits}f}."
    )
