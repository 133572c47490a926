"""The settings that fix a tree's vector."""

from dtk_core.base.settings import Setting

DIMENSION = Setting(
    "d", "vector size", 8192, 4, 65536,
    "How many numbers hold the tree. More numbers mean less noise in every score, so more trees come back exactly.",
)  # fmt: skip
DECAY = Setting(
    "λ", "decay", 0.6, 0.05, 1.0,
    "How much large tree fragments count beside small ones. Decoding works from about 0.4 to 0.7: "
    "lower, and wide rules fade into the noise; higher, and the large fragments drown the small.",
)  # fmt: skip
SEED = Setting(
    "seed", "seed", 0, 0, 2**32 - 1,
    "Picks the random vectors of the labels. Another seed gives other noise, so a borderline tree may flip.",
)  # fmt: skip
