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
    ignore_file: Path | None = _option(None, checks.path, "a file of words that are never keywords", "FILE", True)
    extend_keywords: bool = _option(False, checks.flag, "append derived keywords to authored ones", older=True)
    sidecar: bool = _option(False, checks.flag, "write tags to PAGE.meta.text, not into the page", older=True)
    netinsert: Mapping[str, str] = _option(
        {}, netinsert_rules.categories, "the NetInsert category", "CATEGORY", older=True
    )
    tipue: bool = _option(False, checks.flag, "write tipuesearch_content.js for Pelican themes", older=True)

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value, default = getattr(self, name), option.metadata["default"]
            is_default = value is None or (type(value) is type(default) and value == default)
            object.__setattr__(self, name, default if is_default else _checked(name, value))
        if self.ignore_file and not os.access(self.ignore_file, os.R_OK):
            raise UsageError(f'Option "ignore_file": {self.ignore_file} cannot be read.')
        for name, content in self.extra_tags.items() if self.netinsert else ():
            if fault := netinsert_rules.fault_in(name.lower(), content):
                raise UsageError(f'Option "extra_tags": "{name}" {fault}.')

    @cached_property
    def families(self) -> list[Family]:
        """The families of tags that are turned on."""
        return [family(getattr(self, family.option)) for family in FAMILIES if getattr(self, family.option)]

    @cached_property
    def limits(self) -> Limits:
        """The bounds on what is generated."""
        usual = Limits(description=self.description_length)
        return netinsert_rules.within_its_limits(usual) if self.netinsert else usual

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
        """The cache's folder, once it is sure that it will not be published with the site."""
        from platformdirs import user_cache_path

        cache = self.cache_dir or user_cache_path("metagen", appauthor=False)
        if cache.resolve().is_relative_to(output.resolve()):
            raise UsageError(f'The cache, {cache}, is inside the site. Set "cache_dir" to a folder outside {output}.')
        return cache

    def require_overrides_outside(self, output: Path) -> None:
        """The corrections may name private pages, so they must not be published with the site."""
        if self.overrides and self.overrides.resolve().is_relative_to(output.resolve()):
            raise UsageError(f"The corrections, {self.overrides}, would be published. Move them out of {output}.")


OPTIONS = {option.name: option for option in fields(Config)}


ADDITIVE = frozenset(("exclude", "include", "ignore_selectors", "ignore_words", "extra_tags", "fail_on", "synonyms"))
"""The options to which a second place adds. One more `--exclude` must expose no page."""


def combined(base: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    """Checked options from two places. Those in `more` win, or add to the others."""
    options = {**base, **more}
    for name in base.keys() & more.keys() & ADDITIVE:
        options[name] = base[name] | more[name] if name == "extra_tags" else base[name] + more[name]
    return options


def defaults_in(folder: Path) -> dict[str, Any]:
    """The options that the files beside a site's settings give by being there."""
    return {"overrides": folder / CORRECTIONS_NAME} if (folder / CORRECTIONS_NAME).is_file() else {}


def checked_options(given: object, folder: Path) -> dict[str, Any]:
    """Clean values for the options that a settings file gives. Relative paths start from `folder`."""
    if not isinstance(given, Mapping):
        raise UsageError(f"The settings must map option names to values, not be {given!r}.")
    values = {}
    for name, value in given.items():
        if name not in OPTIONS:
            raise UsageError(f'There is no option "{name}". The nearest is "{checks.nearest(name, OPTIONS)}".')
        if value is not None:
            clean = _checked(name, value)
            values[name] = folder / clean if isinstance(clean, Path) else clean
    return values


def _checked(name: str, value: object) -> Any:
    try:
        return OPTIONS[name].metadata["check"](value)
    except ValueError as error:
        shown = "" if checks.holds_password(value) else f" It is {value!r}."
        raise UsageError(f'Option "{name}" {error}.{shown}') from None
