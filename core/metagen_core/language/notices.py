"""Lines that stand among the prose but are not about the subject: bylines, legal lines, labelled notes."""

import re

from .languages import ANY, pattern

_LABELLED = re.compile(r"\W{0,3}([^:：!]{1,20}?)\s*[:：!]")


def is_notice(text: str) -> bool:
    """Whether a line opens as a notice does, in any language."""
    if text.startswith("©") or pattern(ANY, "notice").match(text):
        return True
    if ":" not in text and "!" not in text and "：" not in text:
        return False
    labelled = _LABELLED.match(text)
    return bool(labelled and pattern(ANY, "note_label").fullmatch(labelled[1]))
