"""Grammars that are short to write and large to work with."""


def optional_parts(rules, optional, fixed):
    """It parses "a a a" in one way."""
    opening = " ".join(f"(O{number})" for number in range(optional))
    return "S -> 'a' 'a' 'a'" + "".join(f"\nS -> {opening}{f' F{rule}' * fixed}" for rule in range(rules))


def unary_chain(rules):
    return "".join(f"A{number} -> A{number + 1}\n" for number in range(rules)) + f"A{rules} -> 'a'"
