"""Ownhand learns how one person writes, to suggest, rewrite and anonymize on their own computer.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ownhand.errors import Cancelled, InputError, ModelError, OwnhandError
from ownhand.models.server import Server
from ownhand.privacy.decisions import Choice, Decisions
from ownhand.privacy.differential.terms import Privatized
from ownhand.privacy.finding import Finding
from ownhand.privacy.post import Detail, Post
from ownhand.privacy.risk import Risk
from ownhand.privacy.verdict import Assessment
from ownhand.privacy.writer import Writer
from ownhand.text.edits import Edit, Span
from ownhand.text.revision import Partial, Revision, Verdict

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.style.comparison.comparing import Comparison
    from ownhand.style.habits.table import Entry
    from ownhand.style.register.analysis import Analysis
    from ownhand.style.register.drift import Drift
    from ownhand.style.style import Style
    from ownhand.suggest.suggestion import Suggestion

__all__ = [
    "Analysis",
    "Assessment",
    "Cancelled",
    "Choice",
    "Comparison",
    "Decisions",
    "Detail",
    "Drift",
    "Edit",
    "Engine",
    "Entry",
    "Finding",
    "InputError",
    "ModelError",
    "OwnhandError",
    "Partial",
    "Post",
    "Privatized",
    "Revision",
    "Risk",
    "Server",
    "Span",
    "Style",
    "Suggestion",
    "Verdict",
    "Writer",
]

# Imported on first use, because the Engine brings in torch.
_LAZY = {
    "Analysis": "style.register.analysis",
    "Comparison": "style.comparison.comparing",
    "Drift": "style.register.drift",
    "Engine": "engine",
    "Entry": "style.habits.table",
    "Style": "style.style",
    "Suggestion": "suggest.suggestion",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'ownhand' has no attribute {name!r}")
    return getattr(import_module(f"ownhand.{_LAZY[name]}"), name)
