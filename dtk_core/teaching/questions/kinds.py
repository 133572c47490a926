"""Every kind of question by its name in a course file."""

from functools import lru_cache

from dtk_core.base.errors import InputError
from dtk_core.teaching.questions import on_charts, on_trees, written
from dtk_core.teaching.questions.kind import Answer, Judgement, Kind, wrong
from dtk_core.teaching.questions.question import Question, Variant

KINDS: dict[str, type[Kind]] = {
    "chart": on_charts.FillChart,
    "count": on_charts.CountReadings,
    "reading": on_charts.DrawReading,
    "probability": on_charts.GiveProbability,
    "head": on_trees.ChooseHead,
    "kernel": on_trees.CompareScores,
    "size": on_trees.SmallestSize,
    "grammar": written.WriteGrammar,
    "choice": written.MultipleChoice,
}


@lru_cache(256)
def asked(question: Question, student: str = "") -> Kind:
    """A variant that cannot be asked, such as a tree with no sure head, gives way to the course's own sentence."""
    own = KINDS[question.kind](Variant(question, student))
    try:
        own.check()
    except InputError:
        if not student:
            raise
        return asked(question)
    return own


def judged(kind: Kind, answer: Answer) -> Judgement:
    if not answer:
        return wrong("no answer", "There is no answer.")
    try:
        return kind.judge(answer)
    except InputError as error:
        return wrong("cannot be read", f"The answer cannot be read: {error}.")
