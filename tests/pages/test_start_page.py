import subprocess
import sys

_FIRST_VISIT = """
import sys
from dtk_core import read_tree
from dtk_core.decoding.round_trip import round_trips
from dtk_core.render.payloads.round_trip import round_trip_payload

tree = read_tree("(S (NP (DT The) (NN cat)) (VP (VBD slept)))")
print(*(stop["exact"] for stop in round_trip_payload(tree, round_trips(tree, [25, 900]))))
print(*{"numba", "scipy", "plotly", "pandas", "nltk", "onnxruntime", "sklearn"} & set(sys.modules))
"""


def test_its_round_trips_need_no_heavy_import():
    output = subprocess.run([sys.executable, "-c", _FIRST_VISIT], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == ["False True", ""]
