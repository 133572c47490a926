import pytest
from streamlit.testing.v1 import AppTest


def page():
    import streamlit as st

    from dtk_core.scenes.shared.word_space import unknown_words_blocks
    from pages.shell.safe_text import errors_shown
    from pages.widgets.blocks import show_blocks
    from pages.widgets.host import HOST
    from pages.widgets.shared_inputs import word_space_input

    choice = word_space_input()
    with errors_shown():
        space = choice.load(HOST)
        st.text(space.name)
        show_blocks(unknown_words_blocks(space.vectors([("cat", "n"), ("**yak**", "n")]).unknown))


@pytest.fixture
def app(monkeypatch, tmp_path):
    """On a computer without the language model."""
    monkeypatch.setenv("DTK_MODEL_DIR", str(tmp_path))
    return AppTest.from_function(page, default_timeout=120).run()


def upload(app, name, data):
    app.radio[0].set_value("file").run()
    app.file_uploader[0].set_value((name, data, "text/plain")).run()
    assert not app.exception


def test_a_missing_model_is_explained(app):
    assert "dtk download" in app.error[0].value and not app.exception


def test_an_upload_needs_no_model_and_unknown_words_are_named(app):
    upload(app, "pets.vec", b"cat 1 0\ndog 0 1\n")
    assert app.text[0].value == "pets.vec" and not app.error
    assert r"\*\*yak\*\*" in app.caption[-1].value


def test_a_bad_upload_is_explained(app):
    upload(app, "pets.vec", b"cat 1 0\ndog 0 x\n")
    assert "line 2" in app.error[0].value and not app.text
