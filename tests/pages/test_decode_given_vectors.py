import io

import numpy as np

from dtk_core import Encoder
from tests.decoding.examples import TELESCOPE
from tests.pages.reading import text_of
from tests.pages.test_decode import upload


def test_a_bare_array_takes_its_settings_and_words_from_the_page(open_app):
    encoded, file = Encoder(2048, seed=5).encode(TELESCOPE), io.BytesIO()
    np.save(file, encoded.vector / encoded.norm)
    app = open_app("decode", view="vector", seed=5)
    upload(app, "vector-upload", "model.npy", file.getvalue())
    assert "✓ Verified" in text_of(app)
    assert f"Scale {1 / encoded.norm:.3g}" in text_of(app)
    app.button_group(key="param-decoder").set_value("residual").run()
    assert "Residual needs the sentence's words" in text_of(app)
    app.text_input(key="param-vector_words").set_value(" ".join(TELESCOPE.words)).run()
    assert "needs the sentence's words" not in text_of(app)
    assert "✓ Verified" in text_of(app)


def test_two_readings_are_added_and_blended(open_app):
    assert "sum of these 2 trees" in text_of(open_app("decode", view="two"))
    text = text_of(open_app("decode", view="two", mix="blend", blend=0.8))
    assert "At 0.8, the cyk+ decoder gives the second tree" in text
    assert "the first tree from 0 to 0." in text
