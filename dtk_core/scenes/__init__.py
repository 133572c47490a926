"""Start, Parse, Encode, Decode and Compare, each written once: a function from parameters to blocks."""
