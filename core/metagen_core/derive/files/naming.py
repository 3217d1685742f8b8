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

_ALTERNATIVES = 3
_DATE_IN_FIGURES = re.compile(r" ?\b(?:\d{6}|\d{8}|\d{1,4}(?:[ .]\d{2,4}){1,2})\b")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEARS = re.compile(r"(?<!\d)(?:(?:19|20)\d\d(?:[-/ ](?:20)?\d\d(?!\d))?|[012]\d[- ][012]\d)(?!\d)")


class Named(NamedTuple):
    """What a file is."""

    title: Value
    """As it would be without an author's."""
    alternatives: tuple[str, ...]
    is_doubtful: bool
    is_a_meetings: bool
    """Whether it is minutes or an agenda."""
    date: str


def name_files(site: Site, page_titles: Mapping[str, Value], authored: Container[str]) -> dict[str, Named]:
    """For each document that is no page. `authored` has the paths of those that keep their own title."""
    files = clues_to_files(site, page_titles)
    if not files:
        return {}
    usage = usage_of(clues for path, clues in files.items() if site.is_evidence(path))
    letterheads = Letterheads(site, files.values(), page_titles)
    named = {path: _named(clues, letterheads, usage) for path, clues in files.items()}
    derived = {path: files[path] for path in files if path not in authored}
    marks: list[Callable[[Clues], str]] = [
        lambda clues: _in_words(named[clues.document.path].date, clues, usage),
        _years_in_its_name,
        lambda clues: next(iter(clues.links), ""),
        lambda clues: _rest_of_its_name(clues, named[clues.document.path].title.text),
    ]
    for mark in marks:
        named |= _told_apart(site, derived, named, mark)
    longest = site.config.limits.title
    return {path: _retitled(one, shortened(one.title.text, longest)) for path, one in named.items()}


def _named(clues: Clues, letterheads: Letterheads, usage: Order | None) -> Named:
    date = date_of(clues, usage)
    candidates = candidates_for(clues, letterheads)
    if of_a_meeting := meeting_title(clues):
        candidates.insert(0, Candidate(Value(of_a_meeting, Source.KIND_AND_DATE), SURE if date else 0))
    best, score = candidates[0]
    title = best.text
    years = [int(year) for year in _YEAR.findall(title)]
    if date and years and int(date[:4]) < min(years) - 1:  # An old edition's date has stayed in the text.
        date = ""
    is_a_dated_name = date and best.source is Source.FILE_NAME and _DATE_IN_FIGURES.search(title)
    if is_a_dated_name and (rest := _DATE_IN_FIGURES.sub("", title).lstrip("0123456789. ")):
        title = rest[0].upper() + rest[1:]
    is_one_of_a_series = of_a_meeting or is_a_dated_name or pattern(clues.lang, "periodical").search(title)
    if is_one_of_a_series and not _YEAR.search(title):
        has_a_month = any(month_named(word, clues.lang) for word in re.findall(r"\w{4,}", title))
        when = date[:4] if has_a_month else _in_words(date, clues, usage)
        title = _marked(title, when or _years_in_its_name(clues) or _day_in_its_name(clues), clues.lang)
    others = dict.fromkeys(other.text for other, _ in candidates[1:] if other.text.lower() != best.text.lower())
    return Named(best._replace(text=title), tuple(others)[:_ALTERNATIVES], score < SURE, bool(of_a_meeting), date)


def _told_apart(
    site: Site, files: Mapping[str, Clues], named: Mapping[str, Named], mark_of: Callable[[Clues], str]
) -> dict[str, Named]:
    """Files that differ but have one title each get their mark. One that is no evidence changes no other."""
    groups = defaultdict(list)
    for path in files:
        groups[named[path].title.text.lower(), files[path].document.type].append(path)
    changed = {}
    for paths in groups.values():
        marks = {path: mark_of(files[path]) for path in paths} if len(paths) > 1 else {}
        rivals = {identity_of(files[path].document): marks[path] for path in marks if site.is_evidence(path)}
        for path, mark in marks.items():
            own, title = identity_of(files[path].document), named[path].title.text
            mark = rivals.get(own, mark)  # Copies keep one title.
            differs = any(theirs != mark for other, theirs in rivals.items() if other != own)
            if differs and _adds_to(title, mark, files[path].lang):
                changed[path] = _retitled(named[path], _marked(title, mark, files[path].lang))
    return changed


def _adds_to(title: str, mark: str, lang: str) -> bool:
    if any(dates_in(mark, lang)) and any(dates_in(title, lang)):
        return not roots_of(mark, lang) <= roots_of(title, lang) | {"th", "st", "nd", "rd"}
    return bool(mark) and mark.lower() not in title.lower()


def _marked(title: str, mark: str, lang: str) -> str:
    if not mark:
        return title
    if set() < roots_of(title, lang) <= roots_of(mark, lang):
        return mark
    return f"{title} {mark}" if _YEARS.fullmatch(mark) else f"{title}, {mark}"


def _in_words(date: str, clues: Clues, usage: Order | None) -> str:
    return date and in_words(date, clues.document.lang, usage)


def _years_in_its_name(clues: Clues) -> str:
    found = _YEARS.search(clues.name)
    return found[0].replace(" ", "-") if found else ""


def _day_in_its_name(clues: Clues) -> str:
    """Such as "15 October", where no year is known."""
    days = re.finditer(r"\b\d\d? (\w+)", clues.name)
    return next((day[0] for day in days if month_named(day[1], clues.lang)), "")


def _rest_of_its_name(clues: Clues, title: str) -> str:
    """Such as "addendum" or "final"."""
    words = re.findall(r"[^\W\d]{4,}", clues.name)
    return " ".join(word for word in words if roots_of(word, clues.lang) - roots_of(title, clues.lang))


def _retitled(named: Named, text: str) -> Named:
    return named._replace(title=named.title._replace(text=text))
