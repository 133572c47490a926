"""Why a tree did not come back: the cause, the way to its cell, and what-if runs whose fixes can be applied."""

from collections.abc import Iterator

from dtk_core.base.memo import SizedCache
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis import Diagnosis, VisibleError, WhatIf, diagnose, what_if_runs
from dtk_core.render.markdown import literal
from dtk_core.render.payloads.player import PLAYER_WORDS, position_at
from dtk_core.scenes.blocks import Block, Busy, Button, Columns, Group, Text, caption, row
from dtk_core.scenes.decode.outcome import check_size, largest_dimension
from dtk_core.scenes.decode.vector_files import vector_values
from dtk_core.scenes.host import Host, kept
from dtk_core.scenes.inputs import Inputs, setup_values
from dtk_core.scenes.shared.grammar_choice import grammar_values, with_own_rules
from dtk_core.scenes.shared.typed_trees import new_tree
from dtk_core.scenes.shared.vocabulary_choice import vocabulary_values
from dtk_core.scenes.table import MOST_BUDGET

_WORDS_QUOTED = 12
# Each entry counts as 1, so this bounds their number.
_what_ifs_done = SizedCache(128)


def diagnosis_blocks(inputs: Inputs, attempt: Attempt, key: str, grammar_name: str | None = None) -> Iterator[Block]:
    """With `grammar_name`, the buttons hand the attempt to the Decode page; without, this is that page."""
    check_size(attempt.original.width, attempt.encoder.d)
    found = _diagnosed(inputs.host, attempt)
    if found is None:
        yield Text("Nothing failed: the tree came back exactly. Lower the vector size (d) to see it break.", "info")
        return

    def button(label: str, name: str, shown: Attempt, values: dict[str, object], look: str = "secondary") -> Button:
        if grammar_name is not None:
            return Button(label, attempt_values(shown, grammar_name) | values, f"{key}-{name}", look, opens="decode")
        values |= with_own_rules(inputs) if shown.grammar != attempt.grammar else {}
        if shown.vocabulary != attempt.vocabulary:
            values["more_words"] = " ".join([*inputs["more_words"].split(), *attempt.missing_words])
        return Button(label, values, f"to-top-{key}-{name}", look, opens="decode")

    def answers() -> Iterator[Block]:
        for what_if in _what_ifs(inputs.host, attempt):
            mark = ":blue[**✓**]" if what_if.fixes else ":orange[**✗**]"
            answer = Text(f"{mark} **{literal(what_if.question)}**  \n{literal(what_if.answer)}")
            fixes = filter(None, [what_if.fix])
            buttons = (button("Apply", f"fix-{what_if.kind}", fix, setup_values(fix.setup)) for fix in fixes)
            yield row(Group([answer]), *buttons, wraps=False)

    diagnosis, visible = found
    cause = list(_cause(attempt, diagnosis, visible))
    if attempt.record.needs_words and attempt.original.width <= PLAYER_WORDS.most:
        step = f"{position_at(diagnosis.start, diagnosis.end)}_lost_gold"
        cause.append(button("Show this cell in the chart", "cell", attempt, {"step": step}, "primary"))
    heading = [Text("##### What if…"), caption("Each answer comes from decoding again with that change.")]
    yield Columns([1, 1], [cause, [*heading, Busy("Trying changes", answers)]], "large")


def attempt_values(attempt: Attempt, grammar_name: str) -> dict[str, object]:
    """The values with which the Decode page repeats an attempt."""
    return {
        **new_tree(attempt.original),
        "view": "trees",
        **setup_values(attempt.setup),
        **grammar_values(attempt.grammar, grammar_name),
        **({} if attempt.record.needs_words else vocabulary_values(attempt.vocabulary, "the run's vocabulary")),
        **(vector_values(attempt.given) if attempt.given else {"vector": ""}),
    }


def _cause(attempt: Attempt, diagnosis: Diagnosis, visible: VisibleError) -> Iterator[Block]:
    yield Text(f"##### Cause: {diagnosis.cause.description[0].lower()}{diagnosis.cause.description[1:]}")
    words = list(attempt.original.words[diagnosis.start : diagnosis.end])
    if len(words) > _WORDS_QUOTED:
        words[_WORDS_QUOTED // 2 : -_WORDS_QUOTED // 2] = ["…"]
    if where := diagnosis.where(f"“{' '.join(words)}”"):
        yield Text(literal(where))
    yield Text(literal(diagnosis.explanation))
    yield caption(f"What is wrong with the answer: {literal(visible.description)}")


@kept(256)
def _diagnosed(host: Host, attempt: Attempt) -> tuple[Diagnosis, VisibleError] | None:
    result = host.run(lambda: attempt.run(progress=host.give_way), is_large=not attempt.record.needs_words)
    diagnosis = diagnose(attempt, result, host.give_way)
    visible = attempt.visible_error(result.tree)
    return (diagnosis, visible) if diagnosis and visible else None


def _what_ifs(host: Host, attempt: Attempt) -> Iterator[WhatIf]:
    """Each answer as soon as it is known, since a long sentence takes a while."""
    answers = _what_ifs_done.get(attempt)
    if answers is not None:
        yield from answers
        return
    runs = what_if_runs(attempt, host.give_way, largest_dimension(attempt.original.width), MOST_BUDGET)
    answers = []
    while answer := host.run(lambda: next(runs, None), is_large=not attempt.record.needs_words):
        answers.append(answer)
        yield answer
    _what_ifs_done.put(attempt, tuple(answers), 1)
