"""The inputs by which the Decode page shows a vector from elsewhere in place of a tree's own."""

from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import vectors_to_bytes
from pages.shell.state import flag_param, text_param
from pages.widgets.uploads import as_not_uploaded, as_uploaded

VECTOR = text_param("vector")
"""Which of the uploaded vectors is on show, from 1; empty while the input is a tree."""
TYPED_WORDS = text_param(
    "vector_words", "", "Its words, if you know them", "With spaces between them. The wordless decoder needs none."
)
HAS_GOLD = flag_param("vector_gold")
"""Whether the page's tree is the one that the vector should give."""
VECTORS_UPLOAD = "vector-upload"
WORDS_UPLOAD = "vector-words-upload"


def offer_vector(encoded: EncodedTree, name: str = "the run's vectors", has_gold: bool = False) -> dict[str, object]:
    """The values with which a borrowed Decode page shows this vector, as if it had been uploaded."""
    files = as_uploaded(VECTORS_UPLOAD, name, vectors_to_bytes([encoded])) | as_not_uploaded(WORDS_UPLOAD)
    return {VECTOR.name: 1, HAS_GOLD.name: has_gold, TYPED_WORDS.name: "", **files}
