"""The settings that fix a tree's vector."""

from dtk_core.base.settings import Setting, Switch

DIMENSION = Setting(
    "d", "vector size", 8192, 4, 65536,
    "How many numbers hold the tree. More numbers mean less noise in every score, so more trees come back exactly.",
    steps=tuple(2**power for power in range(4, 17)),
)  # fmt: skip
DECAY = Setting(
    "λ", "decay", 0.6, 0.05, 1.0,
    "How much large tree fragments count beside small ones. Decoding works from about 0.4 to 0.7: "
    "lower, and wide rules fade into the noise; higher, and the large fragments drown the small.",
    steps=tuple(step / 20 for step in range(1, 21)),
)  # fmt: skip
SEED = Setting(
    "seed", "seed", 0, 0, 2**32 - 1,
    "Picks the random vectors of the labels. Another seed gives other noise, so a borderline tree may flip.",
)  # fmt: skip
LEXICALIZED = Switch(
    "Words in the vector", True,
    "Lexicalised, the vector holds the words themselves; unlexicalised, only their positions 1, 2, 3…",
    "unlexicalised", flag="--unlexicalized",
)  # fmt: skip
