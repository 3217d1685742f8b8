"""The names of the audit's rules, which `fail_on` takes. docs/audit.md says what each means."""

from itertools import product

from ..model import FIELDS, ReadOnlyReason
from ..tags import netinsert

_FAULTS = ("missing", "empty", "placeholder", "repeated", "too-short", "too-long", "duplicate", "broken", "markup")


def rule_for(reason: ReadOnlyReason) -> str:
    """Returns the name of the rule that reports a document which cannot be changed for this reason."""
    return f"document-{reason.name.lower().replace('_', '-')}"


RULES = (
    *(f"{field}-{fault}" for field, fault in product(FIELDS, _FAULTS)),
    "page-unlinked",
    "page-encoding",
    "link-broken",
    "document-skipped",
    "suggestion-stale",
    "title-weak",
    "description-weak",
    "document-duplicate",
    *(rule_for(reason) for reason in ReadOnlyReason if reason is not ReadOnlyReason.OFFICE),
    *netinsert.RULES,
)
