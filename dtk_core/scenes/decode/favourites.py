"""For the PCFG decoder: the grammar's favourite parse beside the vector's, and which of them won."""

import math
from collections.abc import Iterator

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.result import Candidate
from dtk_core.decoding.settings import TRUST
from dtk_core.render.trees.comparison import compare
from dtk_core.scenes.blocks import Block, SideBySide, caption, tree_picture
from dtk_core.scenes.decode.outcome import Outcome, outcome, share_text
from dtk_core.scenes.host import Host


def favourites_blocks(host: Host, attempt: Attempt, done: Outcome) -> Iterator[Block]:
    answer = done.result.candidates[0]
    rivals = outcome(host, attempt.but(trust=TRUST.high)).result.candidates
    favourite = outcome(host, attempt.but(trust=0.0)).result.tree
    likeliest, nearest = next(each for each in rivals if each.tree == favourite), rivals[0]
    if likeliest.tree == nearest.tree:
        yield caption("The grammar and the vector favour the same parse, so trust makes no difference here.")
        return
    marks = compare(likeliest.tree, nearest.tree)
    sides = {"grammar": (likeliest, marks.original), "vector": (nearest, marks.reconstructed)}
    pictures = []
    for side, (candidate, looks) in sides.items():
        heading = f"{'✓ ' * (candidate.tree == answer.tree)}The {side}'s favourite"
        pictures.append(tree_picture(candidate.tree, f"favourite-{side}", looks, heading, heading=heading))
    yield caption(_contest(likeliest, nearest, answer, attempt.settings.trust))
    yield SideBySide(pictures)


def _contest(likeliest: Candidate, nearest: Candidate, answer: Candidate, trust: float) -> str:
    powers = ((likeliest.log_probability or 0.0) - (nearest.log_probability or 0.0)) / math.log(10)
    odds = f"{10**powers:,.{int(powers < 1)}f} times" if powers < 6 else "over a million times"
    winners = {likeliest.tree: "the grammar overrules the vector", nearest.tree: "the vector overrules the grammar"}
    return (
        f"**At a trust of {trust:g}, {winners.get(answer.tree, 'the answer lies between the two')}.** "
        f"The grammar's favourite is {odds} as likely, and {share_text(likeliest.distance)} away from the vector; "
        f"the vector's is {share_text(nearest.distance)} away. The marks show where they differ."
    )
