import importlib

import pytest

from dtk_core.base.moved import MOVED


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_gives_the_module_itself(old, new):
    assert importlib.import_module(f"dtk_core.{old}") is importlib.import_module(f"dtk_core.{new}")


def test_every_form_of_import_finds_an_old_path():
    import dtk_core.kernels.explanation
    from dtk_core.kernels.explanation import explain

    from dtk_core.decoding import cyk

    assert dtk_core.kernels.explanation.explain is explain
    assert cyk.__name__ == "dtk_core.decoding.paper.cyk"


def test_a_path_that_never_was_stays_unknown():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("dtk_core.kernels.nothing")
