"""Gives each file a title that says what kind of thing it is, and which one."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from ...language.dates import Order, dates_in, in_words, month_named
from ...language.languages import pattern
from ...language.sentences import shortened
from ...model import Source, Value
from ...site.site import Site
from .candidates import SURE, Candidate, candidates_for
from .clues import Clues, clues_to_files, identity_of
from .dating import date_of, usage_of
from .letterheads import Letterheads, roots_of
from .meetings import meeting_title

_MOST_ALTERNATIVES = 3
_ORDINAL_ENDINGS = frozenset(("th", "st", "nd", "rd"))
_DATE_IN_FIGURES = re.compile(r" ?\b(?:\d{6}|\d{8}|\d{1,4}(?:[ .]\d{2,4}){1,2})\b")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEARS = re.compile(r"(?<!\d)(?:(?:19|20)\d\d(?:[-/ ](?:20)?\d\d(?!\d))?|[012]\d[- ][012]\d)(?!\d)")
"""A year or a span of years, such as 2016, 2016/17 or 16-17."""


class Named(NamedTuple):
    """The title and date that were derived for a file."""

    title: Value
    """The title that the file gets unless its author gave it one."""
    alternatives: tuple[str, ...]
    is_doubtful: bool
    is_meeting_paper: bool
    """Whether it is minutes or an agenda."""
    date: str


def name_files(site: Site, page_titles: Mapping[str, Value], authored: Container[str]) -> dict[str, Named]:
    """Derives a title and a date for each document that is no page.

    `authored` has the paths of the files that keep their own title.
    """
    files = clues_to_files(site, page_titles)
    if not files:
        return {}
    usage = usage_of(clues for path, clues in files.items() if site.is_evidence(path))
    letterheads = Letterheads(site, files.values(), page_titles)
    named = {path: _named(clues, letterheads, usage) for path, clues in files.items()}

    # A mark is added to a title to tell it from an equal one. Each kind is tried on the titles that are still equal.
    def its_date(clues: Clues) -> str:
        return _date_in_words(named[clues.document.path].date, clues, usage)

    def rest_of_its_name(clues: Clues) -> str:
        return _rest_of_its_name(clues, named[clues.document.path].title.text)

    untitled = {path: clues for path, clues in files.items() if path not in authored}
    for mark_of in its_date, _years_in_its_name, _commonest_link, rest_of_its_name:
        named |= _told_apart(site, untitled, named, mark_of)
    longest = site.config.limits.title
    return {path: _retitled(file, shortened(file.title.text, longest)) for path, file in named.items()}


def _named(clues: Clues, letterheads: Letterheads, usage: Order | None) -> Named:
    """Derives one file's title and date, whatever the titles of the others are."""
    date = date_of(clues, usage)
    candidates = candidates_for(clues, letterheads)
    meeting = meeting_title(clues)
    if meeting:
        meeting_score = SURE if date else 0
        candidates.insert(0, Candidate(Value(meeting, Source.KIND_AND_DATE), meeting_score))
    best, score = candidates[0]
    years = [int(year) for year in _YEAR.findall(best.text)]
    if date and years and int(date[:4]) < min(years) - 1:  # An old edition's date has stayed in the text.
        date = ""
    title = best.text
    if best.source is Source.FILE_NAME:
        title = _without_figures(title, date)
    if meeting or title != best.text or pattern(clues.lang, "periodical").search(title):
        title = _dated(title, date, clues, usage)
    others = dict.fromkeys(other.text for other, _ in candidates[1:] if other.text.lower() != best.text.lower())
    return Named(
        title=best._replace(text=title),
        alternatives=tuple(others)[:_MOST_ALTERNATIVES],
        is_doubtful=score < SURE,
        is_meeting_paper=bool(meeting),
        date=date,
    )


def _without_figures(name: str, date: str) -> str:
    """Returns a file's name without the figures in which it writes its date. A two-digit year is written out."""
    if not date:
        return name
    if not _DATE_IN_FIGURES.search(name):
        year = date[:4]
        if name.endswith(f" {year[2:]}"):
            return name[:-2] + year
        return name
    words = _DATE_IN_FIGURES.sub("", name).lstrip("0123456789. ") or name
    return words[0].upper() + words[1:]


def _dated(title: str, date: str, clues: Clues, usage: Order | None) -> str:
    """Adds to a title as much of the file's date as is known, and as the title lacks."""
    if _YEAR.search(title):
        return title
    has_a_month = any(month_named(word, clues.lang) for word in re.findall(r"\w{4,}", title))
    if has_a_month:
        when = date[:4]
    else:
        when = _date_in_words(date, clues, usage)
    mark = when or _years_in_its_name(clues) or _day_in_its_name(clues)
    return _marked(title, mark, clues.lang)


def _told_apart(
    site: Site, files: Mapping[str, Clues], named: Mapping[str, Named], mark_of: Callable[[Clues], str]
) -> dict[str, Named]:
    """Adds a mark to the titles of different files that have the same one. Returns the files that it changed.

    A file that is no evidence, such as an unlinked one, changes no other's title.
    """
    groups = defaultdict(list)
    for path, clues in files.items():
        groups[named[path].title.text.lower(), clues.document.type].append(path)
    changed = {}
    for paths in groups.values():
        if len(paths) == 1:
            continue
        marks = {path: mark_of(files[path]) for path in paths}
        marks_by_identity = {identity_of(files[path].document): marks[path] for path in paths if site.is_evidence(path)}
        for path in paths:
            clues = files[path]
            identity = identity_of(clues.document)
            title = named[path].title.text
            mark = marks_by_identity.get(identity, marks[path])  # Copies keep one title.
            differs = any(other_mark != mark for other_mark in marks_by_identity.values())
            if differs and _adds_to(title, mark, clues.lang):
                changed[path] = _retitled(named[path], _marked(title, mark, clues.lang))
    return changed


def _adds_to(title: str, mark: str, lang: str) -> bool:
    """Whether a mark says something that the title does not. Where both have a date, only their words count."""
    if any(dates_in(mark, lang)) and any(dates_in(title, lang)):
        return bool(roots_of(mark, lang) - roots_of(title, lang) - _ORDINAL_ENDINGS)
    return bool(mark) and mark.lower() not in title.lower()


def _marked(title: str, mark: str, lang: str) -> str:
    """Returns the title followed by the mark, or the mark alone if that has all the title's words."""
    if not mark:
        return title
    title_roots = roots_of(title, lang)
    if title_roots and title_roots <= roots_of(mark, lang):
        return mark
    if _YEARS.fullmatch(mark):
        return f"{title} {mark}"
    return f"{title}, {mark}"


def _date_in_words(date: str, clues: Clues, usage: Order | None) -> str:
    if not date:
        return ""
    return in_words(date, clues.document.lang, usage)


def _commonest_link(clues: Clues) -> str:
    return clues.links[0] if clues.links else ""


def _years_in_its_name(clues: Clues) -> str:
    """Returns the year or span of years in a file's name, such as "2016-17", or ""."""
    years = _YEARS.search(clues.name)
    return years[0].replace(" ", "-") if years else ""


def _day_in_its_name(clues: Clues) -> str:
    """Returns the day and month in a file's name, such as "15 October", or "". It serves where no year is known."""
    for day in re.finditer(r"\b\d\d? (\w+)", clues.name):
        if month_named(day[1], clues.lang):
            return day[0]
    return ""


def _rest_of_its_name(clues: Clues, title: str) -> str:
    """Returns the words of a file's name that its title lacks, such as "addendum" or "final"."""
    title_roots = roots_of(title, clues.lang)
    words = re.findall(r"[^\W\d]{4,}", clues.name)
    return " ".join(word for word in words if roots_of(word, clues.lang) - title_roots)


def _retitled(named: Named, text: str) -> Named:
    return named._replace(title=named.title._replace(text=text))
