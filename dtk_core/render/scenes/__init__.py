"""What the pages show of a result, as blocks. The app draws them with Streamlit, and a packed site by itself."""
