from pathlib import Path

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from pages.shell.state import as_text


@pytest.fixture
def open_app(monkeypatch):
    """Opens a page in its frame as a link would, without a browser: open_app("decode", d=64)."""
    # Each AppTest would search every installed package for components, which takes longer than most tests.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *args, **kwargs: None)

    def open_page(page, **parameters):
        app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120)
        app.switch_page(f"../../pages/{page}.py")
        app.query_params.update({name: as_text(value) for name, value in parameters.items()})
        app.run()
        assert not app.exception, app.exception[0].value + "\n" + "\n".join(app.exception[0].stack_trace)
        return app

    return open_page
