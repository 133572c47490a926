"""Why a tree did not come back. Unlike a decoder, a diagnosis sees the tree that was encoded."""

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis.causes import Cause, Diagnosis
from dtk_core.decoding.diagnosis.first_loss import diagnose
from dtk_core.decoding.diagnosis.what_if import WhatIf, what_if_runs
from dtk_core.decoding.visible import VisibleError, visible_error

__all__ = ["Attempt", "Cause", "Diagnosis", "VisibleError", "WhatIf", "diagnose", "visible_error", "what_if_runs"]
