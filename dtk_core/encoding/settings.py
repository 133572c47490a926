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
BITS = Setting(
    "bits", "bits", 32, 1, 32,
    "How many bits each number keeps. With 1, only its sign is left, which is as harmful as noise of 0.75.",
    steps=(1, 2, 3, 4, 8, 16, 32),
)  # fmt: skip
DROPPED = Setting(
    "dropped share", "dropped share", 0.0, 0.0, 0.99,
    "This share of the numbers is lost. Every fragment is spread over all of them, so all fade alike.",
    steps=(0.0, 0.1, 0.25, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99),
)  # fmt: skip
BLEND = Setting(
    "blend", "blend", 0.5, 0.0, 1.0,
    "How far the vector lies on the way from the first tree to the second.",
    steps=tuple(step / 10 for step in range(11)),
)  # fmt: skip
LEXICALIZED = Switch(
    "Words in the vector", True,
    "Lexicalised, the vector holds the words themselves; unlexicalised, only their positions 1, 2, 3…",
    "unlexicalised", flag="--unlexicalized",
)  # fmt: skip
SPELLED = Switch(
    "Spelled words", False,
    "Each tagged word's vector carries its spelling, so the wordless decoder can read words that no list has. "
    "Words that begin alike then look alike. This is not in the paper.",
    "spelled",
)  # fmt: skip
