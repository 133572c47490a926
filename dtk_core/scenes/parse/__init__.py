"""Parse: textbook CKY with the visitor's own grammar. No vector and no language model."""
