"""Says in plain words why a keyword was chosen."""

from ...model import Kind
from ...system.terminal import plural
from .candidates import Candidates

_PLACES = {
    Kind.TITLE: "in the title",
    Kind.SUBJECT: "what the site is about",
    Kind.FILE_NAME: "in the file name",
    Kind.FOLDER: "in a folder's name",
    Kind.SUMMARY: "in the summary line",
    Kind.HEADING: "in a heading",
    Kind.LINK_TEXT: "in links to the page",
    Kind.LINKING_TITLE: "in the title of a page that links here",
}
_MOST, _OPENING_WORDS = 3, 40


def reasons_for(rows: Candidates, row: int) -> list[str]:
    """The few facts that count most for one candidate."""
    reasons = [words for kind, words in _PLACES.items() if rows.stands_in(kind)[row]][: _MOST - 1]
    if count := int(rows.counts["in the text"][row]):
        reasons.append(f"{plural(count, 'time')} in the text")
    if rows.counts["capital mid-sentence"][row]:
        reasons.append("written as a name")
    if rows.first[row] < _OPENING_WORDS:
        reasons.append("near the top")
    return reasons[:_MOST] or ["chosen for other pages of the site"]
