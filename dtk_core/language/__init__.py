"""From plain English to tokens, trees, lemmas and word vectors."""
