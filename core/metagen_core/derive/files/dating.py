"""A file's own date, as its opening, the links to it and its name state it. When it was saved or scanned is none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...language.dates import Order, Stated, as_iso, dates_in, full_year, has_day, month_named, usual_order
from ...language.languages import pattern
from ...model import HEADINGS
from .clues import Clues, OpeningLine, parted
from .meetings import opens_a_record

_ENOUGH = 2
_OF_A_RECORD, _STANDING_ALONE, _NAMED_ITS_OWN, _IN_A_SENTENCE = 4, 3, 2.5, 0.5
_OF_A_LINK, _OF_THE_NAME, _OF_A_WORKING_TITLE, _A_GUESS = 2.2, 2.1, 2, 1
_LOSS_A_LINE = 0.05
_AGREEMENT = 0.3
"""What a second witness outside the text adds. A link and a name are often copied from one another."""
_AROUND = 45
"""Characters. A date with no more than these beside it stands alone, and so far back a word may say what it is."""
_FRONT, _BACK = 5000, 600
_CLEAR_MAJORITY = 0.8
_ISSUE = re.compile(r"\d\d?/\d{4}")
"""In a heading, 4/2024 is the year's fourth issue as often as it is April."""
_YEAR_AT_THE_END = re.compile(r"(?<=[^\W\d] )(?:19|20)?(\d\d)$")
_COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d) ?([01]\d)(?: ?([0-3]\d))?(?!\d)")
_SIX_FIGURES = re.compile(r"(?<!\d)(\d\d)(\d\d)((?:19|20)?\d\d)(?!\d)")
_MONTH_AND_SHORT_YEAR = re.compile(r"(?=(?:\b(\d\d?) )?\b([^\W\d]{3,}) (\d\d)(?!\d| \d))")


class Witness(Enum):
    """Who states a date."""

    TEXT = auto()
    SITE = auto()


class Statement(NamedTuple):
    """One piece of evidence."""

    date: Stated
    weight: float
    witness: Witness


def usage_of(files: Iterable[Clues]) -> Order | None:
    """Whether the site puts the day or the month first, if its dates that can be read in only one way agree."""
    orders: Counter[Order] = Counter()
    for clues in files:
        for text in (*clues.links, *(line.text for line in clues.lines)):
            for date in dates_in(text, clues.lang):
                if len(date.readings) == 1:
                    orders.update(filter(None, date.readings))
    return next((order for order, count in orders.items() if count >= _CLEAR_MAJORITY * orders.total()), None)


def date_of(clues: Clues, usage: Order | None) -> str:
    """The date with the most evidence, or nothing if none has enough. A month bears out each of its days."""
    usage = usage or usual_order(clues.lang)
    weights: dict[str, dict[Witness, list[float]]] = defaultdict(lambda: defaultdict(list))
    statements = list(_statements(clues))
    certain = {iso for one in statements if (iso := one.date.read(None))}
    for date, weight, witness in statements:
        borne_out = [iso for iso in date.readings.values() if iso in certain or iso[:7] in certain]
        if iso := borne_out[0] if len(borne_out) == 1 else date.read(usage):
            weights[iso][witness].append(weight)

    def total(iso: str) -> float:
        agreeing = [weights[one] for one in {iso, iso[:7]} if one in weights]
        in_text = max((weight for one in agreeing for weight in one[Witness.TEXT]), default=0)
        outside = [weight for one in agreeing for weight in one[Witness.SITE]]
        return in_text + max(outside, default=0) + _AGREEMENT * (len(outside) > 1)

    def is_stated_firmly(iso: str) -> bool:
        """A day that a sentence only mentions must not take the place of the month that the heading gives."""
        is_a_rival = has_day(iso) and iso[:7] in weights and weights[iso[:7]][Witness.TEXT]
        return not is_a_rival or max(map(max, filter(None, weights[iso].values()))) >= _A_GUESS

    best = max(filter(is_stated_firmly, list(weights)), key=lambda iso: (total(iso), len(iso)), default="")
    return best if best and total(best) >= _ENOUGH else ""


def _statements(clues: Clues) -> Iterator[Statement]:
    lang, text = clues.lang, clues.document.body.text
    years = _YEAR_AT_THE_END.findall(clues.name)  # A notice that is named after a year speaks of one day in it.
    for number, line in enumerate(clues.lines):
        for date, weight in _in_a_line(line, lang):
            is_of_its_year = any(has_day(iso) and iso[2:4] in years for iso in date.readings.values())
            weight = max(weight, _NAMED_ITS_OWN) if is_of_its_year else weight
            yield Statement(date, weight - _LOSS_A_LINE * number, Witness.TEXT)
    for piece in f"{text[:_FRONT]}\n{text[_FRONT:][-_BACK:]}".split("\n"):  # A form has its edition at a page's foot.
        cue = len(piece) < 2 * _AROUND and pattern(lang, "edition").search(piece)
        after = dates_in(piece[cue.end() :].strip(), lang) if cue else ()
        yield from (Statement(date, _ENOUGH, Witness.TEXT) for date in after if not date.start)
    for link in dict.fromkeys((*clues.links, *clues.labels, *(mention.text for mention in clues.mentions))):
        yield from (Statement(date, _OF_A_LINK, Witness.SITE) for date in _without_issues(link, lang))
    for mention in clues.mentions:
        beside = mention.line.replace(mention.text, " ") if len(mention.line) < 2 * _AROUND else ""
        for dates in (list(dates_in(text, lang)) for text in (beside, mention.heading)):
            if len(dates) == 1:
                yield Statement(
                    dates[0], _ENOUGH if has_day(min(dates[0].readings.values())) else _A_GUESS, Witness.SITE
                )
    yield from _in_a_name(clues.name, lang)
    for date in dates_in(parted(clues.working_title), lang):
        yield Statement(date, _OF_A_WORKING_TITLE, Witness.SITE)


def _in_a_line(line: OpeningLine, lang: str) -> Iterator[tuple[Stated, float]]:
    """A deadline, or the day of an earlier meeting, is not the file's date. Nor is any date after one in its line."""
    dates = _without_issues(line.text, lang)
    for date in dates:
        before = line.text[max(date.start - _AROUND, 0) : date.start]
        if pattern(lang, "other_date").search(before):
            return
        if date is dates[0] and opens_a_record(line.text, lang):
            yield date, _OF_A_RECORD
        elif len(dates) == 1 and (line.kind in HEADINGS or len(line.text) - (date.end - date.start) <= _AROUND):
            yield date, _STANDING_ALONE
        else:
            yield date, _NAMED_ITS_OWN if pattern(lang, "own_date").search(before) else _IN_A_SENTENCE


def _without_issues(text: str, lang: str) -> list[Stated]:
    return [date for date in dates_in(text, lang) if not _ISSUE.fullmatch(text, date.start, date.end)]


def _in_a_name(name: str, lang: str) -> Iterator[Statement]:
    """A name has forms that no text has, such as 20140409, 2014_04 and jun14."""

    def statement(readings: dict[Order | None, str], weight: float) -> Iterator[Statement]:
        if valid := {order: iso for order, iso in readings.items() if iso}:
            yield Statement(Stated(0, 0, valid), weight, Witness.SITE)

    if usual := list(dates_in(re.sub(r"(?<=\d) (?=\d\d?\b)|(?<=\b\d\d) (?=\d{4}\b)", "-", name), lang)):
        is_plain = any(iso[:4] in name for iso in usual[0].readings.values())  # 13_03_14 may open with its year.
        yield Statement(usual[0], _OF_THE_NAME if is_plain else _A_GUESS, Witness.SITE)
    elif found := _COMPACT.search(name):
        year, month, day = int(found[1]), int(found[2]), found[3] and int(found[3])
        may_be_a_season = not day and month == (year + 1) % 100
        yield from statement({None: as_iso(year, month, day or None)}, _A_GUESS if may_be_a_season else _OF_THE_NAME)
    elif found := _SIX_FIGURES.search(name):
        one, other, year = int(found[1]), int(found[2]), full_year(found[3])
        readings = {Order.DAY_FIRST: as_iso(year, other, one), Order.MONTH_FIRST: as_iso(year, one, other)}
        yield from statement(dict(readings.items()), _OF_THE_NAME if len(found[3]) > 2 else _A_GUESS)
    elif found := next((one for one in _MONTH_AND_SHORT_YEAR.finditer(name) if month_named(one[2], lang)), None):
        month = month_named(found[2], lang)
        iso = as_iso(full_year(found[3]), month, int(found[1]) if found[1] else None)
        yield from statement({None: iso}, _OF_THE_NAME if found[1] else _A_GUESS)  # In jun14, the 14 may be a day.
