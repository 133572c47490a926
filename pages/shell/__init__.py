"""What surrounds and connects the pages: the frame, links, state and the lesson bar."""
