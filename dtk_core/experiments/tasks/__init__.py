"""The kernel paper's two experiments, on any data: sentence similarity and classification."""
