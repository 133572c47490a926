"""A course's question in the app. Its answers live in the store, so they outlast the step, the lesson and the tab."""

from dataclasses import replace

from dtk_core.teaching.courses.lessons import Step
from dtk_core.teaching.questions.scene import LASTING, question_scene
from pages.shell.keeping import LastingSlot
from pages.shell.slots import Slot
from pages.shell.state import visit
from pages.widgets.blocks import show_blocks
from pages.widgets.host import tab_inputs

_ANSWERS = LastingSlot[dict[str, str]]("answers", {})
_UNSTORED = Slot[dict[str, str]]("answers that the store refused", {})


def show_question(step: Step) -> None:
    state = visit()
    # Only an edit counts: a state that Back restores may hold an older answer.
    held = {name: state.texts.pop(name) for name in list(state.texts) if name.startswith(LASTING)}
    fresh = _UNSTORED.get() | {name: text for name, text in held.items() if name in state.edited}
    answers = _ANSWERS.get() | fresh
    if fresh:
        _ANSWERS.set(answers)
        _UNSTORED.set({} if _ANSWERS.get() == answers else fresh)
    show_blocks(question_scene(replace(tab_inputs(), texts={**state.texts, **step.values, **answers})))
