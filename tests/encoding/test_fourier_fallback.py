import subprocess
import sys

import numpy as np

from dtk_core import Encoder, load_vectors, read_tree

TREE = "(S (NP a cat) (VP sat))"
NO_CACHE_FOLDER = """
import sys
from numba.core import caching
caching.CacheImpl._locator_classes = []
from dtk_core.cli.main import main
main(sys.argv[1:])
"""


def test_encoding_needs_no_cache_folder(tmp_path):
    command = [sys.executable, "-c", NO_CACHE_FOLDER, "encode", "-", "-d", "256", "-o", tmp_path / "v.npz"]
    subprocess.run(command, input=TREE.encode(), check=True)
    (found,) = load_vectors(tmp_path / "v.npz")
    np.testing.assert_allclose(found.vector, Encoder(256).encode(read_tree(TREE)).vector, atol=1e-6)
