"""The `dtk` command, one module per subcommand."""
