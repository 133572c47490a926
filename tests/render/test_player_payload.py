import base64
import json
from collections import Counter

import numpy as np
import pytest

from dtk_core import DtkError, Encoder, Grammar, LimitError, SearchSettings, Tree, decode, read_tree
from dtk_core.decoding.decoders import RECORDS
from dtk_core.render.payloads import chart as payloads
from dtk_core.render.payloads.player import player_payload

TREE = read_tree("(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (NN man)) (PP (IN with) (NP (DT the) (NN telescope)))))")


def sent(decoder, encoder, tree=TREE):
    encoded = encoder.encode(tree, RECORDS[decoder].needs_binary)
    result = decode(encoded, decoder, Grammar.from_trees([tree]), trace=True)
    return result.trace, json.loads(player_payload(result, encoded, SearchSettings(), tree))


def rebuilt(payload, part):
    if part < 0:
        return payload["texts"][-1 - part]
    label, *children = payload["nodes"][part]
    return Tree(payload["texts"][label], [rebuilt(payload, child) for child in children])


@pytest.mark.parametrize("decoder", [name for name in RECORDS if RECORDS[name].needs_words])
@pytest.mark.parametrize("encoder", [Encoder(256), Encoder(2048, lexicalized=False)])
def test_the_payload_says_what_the_trace_says(decoder, encoder):
    trace, payload = sent(decoder, encoder)
    columns = payload["candidates"]
    scores = np.frombuffer(base64.b64decode(columns["score"]), "<f4")
    assert rebuilt(payload, payload["gold"]) == encoder.prepare(TREE, RECORDS[decoder].needs_binary)
    assert len(set(map(tuple, payload["nodes"]))) == len(payload["nodes"])
    for one_pass, sent_pass in zip(trace.passes, payload["passes"], strict=True):
        assert one_pass.tree == (None if sent_pass["tree"] is None else rebuilt(payload, sent_pass["tree"]))
        for cell, (start, end, first, count, omitted) in zip(one_pass.cells, sent_pass["cells"], strict=True):
            assert (start, end, count, omitted) == (cell.start, cell.end, len(cell.decisions), cell.omitted)
            for row, decision in enumerate(cell.decisions, first):
                assert payload["texts"][columns["label"][row]] == decision.label
                assert tuple(rebuilt(payload, part) for part in columns["parts"][row]) == decision.parts
                assert payload["fates"][columns["fate"][row]] == decision.fate
                assert (columns["awaited"][row] == 0) == decision.complete
                expected = np.nan if decision.score is None else decision.score
                assert scores[row] == pytest.approx(expected, rel=1e-6, nan_ok=True)


def test_what_a_large_trace_leaves_out_is_counted(monkeypatch):
    monkeypatch.setattr(payloads, "LISTED_CANDIDATES", 20)
    encoded = Encoder(512).encode(TREE)
    result = decode(encoded, "cyk+", trace=True)
    trace, payload = result.trace, json.loads(player_payload(result, encoded, SearchSettings()))
    (one_pass,), fates = trace.passes, payload["candidates"]["fate"]
    assert len(fates) < sum(len(cell.decisions) for cell in one_pass.cells)
    for cell, (_, _, first, count, omitted) in zip(one_pass.cells, payload["passes"][0]["cells"], strict=True):
        listed = Counter(payload["fates"][fate] for fate in fates[first : first + count])
        assert listed + Counter(omitted) == Counter(one.fate for one in cell.decisions) + Counter(cell.omitted)


def test_refusals_say_why():
    encoded = Encoder(256).encode(TREE)
    with pytest.raises(DtkError, match="trace=True"):
        player_payload(decode(encoded, "cyk+"), encoded, SearchSettings())
    with pytest.raises(LimitError, match="words for the chart player: 121, and the limit is 120"):
        sent("cyk+", Encoder(64), Tree("S", ["word"] * 121))
