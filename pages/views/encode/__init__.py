"""The views of the Encode page. Each takes the tree as typed and the encoder, and fills the page."""
