"""The compiled machinery behind a score: packed trees, σ and Δ."""
