import subprocess
import sys

import pytest

from dtk_core.scenes import start, table
from dtk_core.scenes.host import Host
from dtk_core.scenes.parameter import Parameter
from dtk_core.teaching.courses.reading import read_course
from dtk_core.teaching.site.writer import StepWriter

_EVERY_VIEW = """
import sys

sys.modules.update(dict.fromkeys(["streamlit", "numba", "scipy", "sklearn", "joblib", "pandas"]))
from dtk_core.scenes import blocks
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.pages import scene
from dtk_core.scenes.table import PARAMETERS


def leaves(some):
    for block in some:
        if isinstance(block, blocks.Columns):
            yield from leaves(each for column in block.columns for each in column)
        elif isinstance(block, blocks.Busy | blocks.Quick):
            yield from leaves(block.make())
        elif isinstance(block, blocks.Plot):
            yield block.draw(False)
        else:
            yield from leaves(block.blocks) if hasattr(block, "blocks") else [block]


page, name, *others = sys.argv[1:]
for view in PARAMETERS[page][name].options or ["0", "1"]:
    shown = list(leaves(scene(Inputs(page, {name: view, **dict(each.split("=") for each in others)}))))
    assert len(shown) > 3 and not [each for each in shown if getattr(each, "kind", "") in ("error", "warning")], view
"""


@pytest.mark.parametrize(
    "arguments",
    [
        "start hide",
        "parse parse_view",
        "encode inside d=256",
        "decode view d=128",
        pytest.param("compare compare_view", marks=pytest.mark.model),
        pytest.param("compare kernel", marks=pytest.mark.model),
    ],
)
def test_every_view_runs_without_streamlit_and_the_heavy_libraries(arguments):
    done = subprocess.run([sys.executable, "-c", _EVERY_VIEW, *arguments.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_new_control_shows_in_the_app_and_on_a_site(open_app, monkeypatch):
    monkeypatch.setitem(table.PARAMETERS["start"], "loud", Parameter.flag("loud", False, "Read it aloud"))
    monkeypatch.setattr(start, "scene", lambda inputs: [inputs.control("loud")])
    assert open_app("start", loud=1).toggle(key="param-loud").value is True
    (step,) = read_course('title = "T"\n[[steps]]\npage = "start"\nset.loud = true').lessons[0].steps
    assert "Read it aloud" in "".join(StepWriter(step, Host(), str).document()["shared"])
