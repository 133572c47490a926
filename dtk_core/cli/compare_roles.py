"""What `dtk compare` says about roles."""

from typing import TYPE_CHECKING, Any

from dtk_core.cli.console import print_table
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.roles.verdict import role_changes, verdict, who_did_what

if TYPE_CHECKING:
    from dtk_core.kernels.roles.explaining import RoleExplanation


def roles_document(a: MarkedTree, b: MarkedTree, parts: "RoleExplanation | None") -> dict[str, Any]:
    document: dict[str, Any] = {
        "who_did_what": [[str(frame) for frame in who_did_what(tree)] for tree in (a, b)],
        "changes": [change._asdict() for change in role_changes(a, b)],
    }
    if parts:
        document["explanation"] = {"kernel": "roles", "shares": parts.shares, "agreement": parts.agreement}
    return document


def print_roles(a: MarkedTree, b: MarkedTree, parts: "RoleExplanation | None") -> None:
    print()
    for name, tree in (("A", a), ("B", b)):
        print(f"Who did what in {name}: {'; '.join(map(str, who_did_what(tree))) or 'it has no verb'}")
    for kind, text in verdict(role_changes(a, b)).items():
        print(f"{kind.capitalize()}: {text}")
    if parts:
        print("\nWhere the roles score comes from")
        rows = [
            [slot, *(words.get(slot, "") for words in parts.words), f"{share:+.3f}"]
            for slot, share in parts.shares.items()
        ]
        print_table(["part", "in A", "in B", "share"], rows)
