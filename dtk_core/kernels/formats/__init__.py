"""Other tools' files: KeLP's trees in, kernel matrices out."""
