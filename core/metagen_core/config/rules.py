"""The names of the audit's rules, which `fail_on` takes. docs/audit.md says what each means."""

from ..model import FIELDS, ReadOnlyReason
from ..tags import netinsert

_OF_A_FIELD = ("missing", "empty", "placeholder", "repeated", "too-short", "too-long", "duplicate", "broken", "markup")


def rule_for(reason: ReadOnlyReason) -> str:
    """The rule that reports a document which cannot be changed."""
    return f"document-{reason.name.lower().replace('_', '-')}"


RULES = (
    *(f"{field}-{kind}" for field in FIELDS for kind in _OF_A_FIELD),
    *("page-unlinked", "page-encoding", "link-broken", "document-skipped", "suggestion-stale"),
    *("title-weak", "description-weak", "document-duplicate"),
    *(rule_for(reason) for reason in ReadOnlyReason if reason is not ReadOnlyReason.OFFICE),
    *netinsert.RULES,
)
