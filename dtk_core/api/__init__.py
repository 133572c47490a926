"""The one-call functions and the scikit-learn transformers."""
