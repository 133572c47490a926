"""The built-in tagger and constituency parser."""

from dtk_core.language.parser.parsing import (
    CHARACTERS,
    JOINING_LABEL,
    WEIGHTS_FILE,
    WEIGHTS_FORMAT,
    Parser,
    load_parser,
    tokens_to_parse,
)

__all__ = ["CHARACTERS", "JOINING_LABEL", "WEIGHTS_FILE", "WEIGHTS_FORMAT", "Parser", "load_parser", "tokens_to_parse"]
