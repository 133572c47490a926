"""What `dtk app` tells the server that it starts, through the environment."""

SHARED_ORIGIN_VARIABLE = "DTK_SHARED_ORIGIN"
"""Where others reach this server. Links copied on the server's own machine start with it."""
