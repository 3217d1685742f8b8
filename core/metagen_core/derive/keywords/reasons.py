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
_MOST_REASONS = 3
_MOST_PLACES = 2
_OPENING_WORDS = 40


def reasons_for(rows: Candidates, row: int) -> list[str]:
    """Returns the few facts that count most for one candidate, as phrases."""
    places = [phrase for kind, phrase in _PLACES.items() if rows.stands_in(kind)[row]]
    reasons = places[:_MOST_PLACES]
    if count := int(rows.counts["in the text"][row]):
        reasons.append(f"{plural(count, 'time')} in the text")
    if rows.counts["capital mid-sentence"][row]:
        reasons.append("written as a name")
    if rows.first[row] < _OPENING_WORDS:
        reasons.append("near the top")
    return reasons[:_MOST_REASONS] or ["chosen for other pages of the site"]
