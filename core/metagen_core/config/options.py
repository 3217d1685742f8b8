"""The one definition of every option, for both plugins and the command."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..model import Limits
from ..system.patterns import matches_any
from ..tags import netinsert as netinsert_rules
from ..tags.family import Family
from ..tags.table import FAMILIES
from . import checks
from .rules import RULES

CORRECTIONS_NAME = "metagen.csv"
SETTINGS_NAME = "metagen.toml"


def _option(default: Any, check: Callable[[Any], Any], help: str, value: str = "", older: bool = False) -> Any:
    """Declares an option. `value` names the flag's argument, and `older` groups it with the older tools' options."""
    metadata = {"default": default, "check": check, "help": help, "value": value, "older": older}
    return field(default_factory=lambda: default, metadata=metadata)


def _rules(value: object) -> tuple[str, ...]:
    """Accepts a list of names of the audit's rules."""
    rules = checks.words(value)
    for rule in rules:
        if rule not in RULES:
            raise ValueError(f'has no rule "{rule}"; the nearest is "{checks.nearest(rule, RULES)}"')
    return rules


@dataclass(frozen=True, kw_only=True)
class Config:
    """The settings of a run, as docs/options.md lists them. A wrong value raises `UsageError`."""

    exclude: tuple[str, ...] = _option((), checks.texts, "leave these paths alone (gitignore style)", "PATTERN")
    include: tuple[str, ...] = _option((), checks.texts, "index these although metagen guessed otherwise", "PATTERN")
    content_selector: str = _option("", checks.selector, "where a page's content is (default: automatic)", "CSS")
    ignore_selectors: tuple[str, ...] = _option((), checks.selectors, "parts of a page that are not content", "CSS")
    language: str = _option("en", checks.language, "for documents that declare none (default: en)", "CODE")
    site_url: str = _option("", checks.address, "the site's address, for absolute links", "URL")
    description_length: int = _option(160, checks.whole_number(20, 2000), "in characters (default: 160)", "N")
    max_keywords: int = _option(10, checks.whole_number(0, 100), "0 writes no keywords (default: 10)", "N")
    ignore_words: tuple[str, ...] = _option((), checks.words, "words that are never keywords", "WORDS")
    overwrite: str = _option(
        "never",
        checks.one_of("never", "repeated", "always"),
        "replace authored descriptions and keywords (default: never)",
        "never|repeated|always",
    )
    omit_weak: bool = _option(False, checks.flag, "keep a weak description out of the page; the index has it")
    overrides: Path | None = _option(None, checks.path, "a CSV file of corrections (default: metagen.csv)", "FILE")
    open_graph: bool = _option(False, checks.flag, "add the missing tags of a share card")
    canonical: bool = _option(False, checks.flag, "add a missing canonical link")
    json_ld: bool = _option(False, checks.flag, "add missing schema.org data")
    llms_txt: bool = _option(False, checks.flag, "write llms.txt")
    extra_tags: Mapping[str, str] = _option({}, checks.tags, "add a tag where a page lacks it", "NAME=CONTENT")
    pdf: str = _option(
        "tag", checks.one_of("tag", "index", "off"), "what to do with PDFs (default: tag)", "tag|index|off"
    )
    ocr: bool = _option(True, checks.flag, "read scans with Tesseract, if installed (default: on)")
    cache_dir: Path | None = _option(
        None, checks.path, "where work is kept for the next run (default: user's cache)", "DIR"
    )
    index: str = _option(
        checks.DEFAULT_INDEX, checks.index_path, "the JSON index, or false (default: search-index.json)", "PATH"
    )
    index_text: bool = _option(True, checks.flag, "put each page's text in the index (default: on)")
    index_unlinked: bool = _option(False, checks.flag, "also index documents that no link leads to")
    search_box: bool = _option(False, checks.flag, "write metagen/, a search page and search box")
    synonyms: tuple[tuple[str, ...], ...] = _option((), checks.groups, "words that search treats alike", "WORD,WORD")
    theme_search: bool = _option(True, checks.flag, "add PDFs to the MkDocs theme's own search")
    touch: bool = _option(False, checks.flag, "give a changed file the present time")
    fail_under: float | None = _option(None, checks.percentage, "exit 1 if the audit's score is lower", "N")
    fail_on: tuple[str, ...] = _option((), _rules, "exit 1 on any finding of these audit rules", "RULES")
    keyword_method: str = _option(
        "ranked", checks.one_of("ranked", "all"), "all: every distinct word of the page", "ranked|all", older=True
    )
    ignore_file: Path | None = _option(None, checks.path, "a file of words that are never keywords", "FILE", older=True)
    extend_keywords: bool = _option(False, checks.flag, "append derived keywords to authored ones", older=True)
    sidecar: bool = _option(False, checks.flag, "write tags to PAGE.meta.text, not into the page", older=True)
    netinsert: Mapping[str, str] = _option(
        {}, netinsert_rules.categories, "the NetInsert category", "CATEGORY", older=True
    )
    tipue: bool = _option(False, checks.flag, "write tipuesearch_content.js for Pelican themes", older=True)

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            default = option.metadata["default"]
            is_default = type(value) is type(default) and value == default
            if value is None or is_default:
                clean = default
            else:
                clean = _checked(name, value)
            object.__setattr__(self, name, clean)  # The class is frozen.
        if self.ignore_file and not os.access(self.ignore_file, os.R_OK):
            raise UsageError(f'Option "ignore_file": {self.ignore_file} cannot be read.')
        if self.netinsert:
            self._check_netinsert_tags()

    def _check_netinsert_tags(self) -> None:
        """Raises `UsageError` if one of `extra_tags` breaks NetInsert's rules."""
        for name, content in self.extra_tags.items():
            if fault := netinsert_rules.fault_in(name.lower(), content):
                raise UsageError(f'Option "extra_tags": "{name}" {fault}.')

    @cached_property
    def families(self) -> list[Family]:
        """The families of tags that are turned on."""
        turned_on = []
        for family in FAMILIES:
            if setting := getattr(self, family.option):
                turned_on.append(family(setting))
        return turned_on

    @cached_property
    def limits(self) -> Limits:
        """The bounds on what is generated."""
        usual = Limits(description=self.description_length)
        if self.netinsert:
            return netinsert_rules.within_its_limits(usual)
        return usual

    @cached_property
    def wants_pictures(self) -> bool:
        """Whether any family of tags shows a page's picture."""
        return any(family.wants_pictures for family in self.families)

    @cached_property
    def tags_by_name(self) -> dict[str, str]:
        """`extra_tags`, with the names in lower case."""
        return {name.lower(): content for name, content in self.extra_tags.items()}

    @property
    def changes(self) -> dict[str, Any]:
        """The options that do not have their default."""
        values = {name: getattr(self, name) for name in OPTIONS}
        return {name: value for name, value in values.items() if value != OPTIONS[name].metadata["default"]}

    def excludes(self, path: str) -> bool:
        """Whether `exclude` matches a path."""
        return matches_any(self.exclude, path)

    def includes(self, path: str) -> bool:
        """Whether `include` matches a path."""
        return matches_any(self.include, path)

    @property
    def keeps_words_out(self) -> bool:
        """Whether a run without these settings would publish text that this one does not."""
        leaves_parts_out = self.ignore_selectors or self.content_selector or not self.index_text
        return bool(self.exclude or self.pdf == "off" or leaves_parts_out)

    def cache_outside(self, output: Path) -> Path:
        """Returns the cache's folder. Raises `UsageError` if it is inside `output`, where it would be published."""
        from platformdirs import user_cache_path

        cache = self.cache_dir or user_cache_path("metagen", appauthor=False)
        if cache.resolve().is_relative_to(output.resolve()):
            raise UsageError(f'The cache, {cache}, is inside the site. Set "cache_dir" to a folder outside {output}.')
        return cache

    def require_overrides_outside(self, output: Path) -> None:
        """Raises `UsageError` if the corrections are inside `output`, since they may name private pages."""
        if self.overrides and self.overrides.resolve().is_relative_to(output.resolve()):
            raise UsageError(f"The corrections, {self.overrides}, would be published. Move them out of {output}.")


OPTIONS = {option.name: option for option in fields(Config)}


ADDITIVE = frozenset(("exclude", "include", "ignore_selectors", "ignore_words", "extra_tags", "fail_on", "synonyms"))
"""The options whose values from two places are joined, not replaced. One more `--exclude` must expose no page."""


def combined(base: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    """Merges two sets of checked options. A value in `more` wins, except that an `ADDITIVE` one is joined on."""
    options = {**base, **more}
    for name in base.keys() & more.keys() & ADDITIVE:
        if name == "extra_tags":
            options[name] = base[name] | more[name]
        else:
            options[name] = base[name] + more[name]
    return options


def defaults_in(folder: Path) -> dict[str, Any]:
    """Returns the options that follow from the files in the settings' folder: `overrides`, if it has corrections."""
    corrections = folder / CORRECTIONS_NAME
    if corrections.is_file():
        return {"overrides": corrections}
    return {}


def checked_options(given: object, folder: Path) -> dict[str, Any]:
    """Checks the options of a settings file, and returns their clean values. Relative paths start from `folder`."""
    if not isinstance(given, Mapping):
        raise UsageError(f"The settings must map option names to values, not be {given!r}.")
    values = {}
    for name, value in given.items():
        if name not in OPTIONS:
            raise UsageError(f'There is no option "{name}". The nearest is "{checks.nearest(name, OPTIONS)}".')
        if value is None:
            continue
        clean = _checked(name, value)
        if isinstance(clean, Path):
            clean = folder / clean
        values[name] = clean
    return values


def _checked(name: str, value: object) -> Any:
    """Returns an option's clean value, or raises a `UsageError` that names the option."""
    try:
        return OPTIONS[name].metadata["check"](value)
    except ValueError as error:
        shown = "" if checks.holds_password(value) else f" It is {value!r}."
        raise UsageError(f'Option "{name}" {error}.{shown}') from None
