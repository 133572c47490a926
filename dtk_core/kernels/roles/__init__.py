"""Who does what to whom, and the kernel that compares sentences by it."""

from dtk_core.kernels.roles.finding import AGENT, OWNER, PATIENT, RECIPIENT, Role, roles

__all__ = ["AGENT", "OWNER", "PATIENT", "RECIPIENT", "Role", "roles"]
