"""The files beside a site that its owner keeps for metagen: the corrections, and the words to ignore."""

import re
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..corrections.reading import read_sheet
from ..corrections.sheet import Sheet
from ..errors import UsageError, cause_of
from ..system.reading import decode_file


class Inputs(NamedTuple):
    """The corrections, and the words to ignore."""

    sheet: Sheet
    ignored_words: tuple[str, ...]
    """The words of `ignore_words` and of `ignore_file`."""


NO_INPUTS = Inputs(Sheet(), ())


def read_inputs(config: Config, language: str) -> Inputs:
    """Reads the files that the settings name. `language` is the site's main one."""
    sheet = read_sheet(config.overrides, language) if config.overrides else Sheet()
    listed = _words_in(config.ignore_file) if config.ignore_file else []
    return Inputs(sheet, (*config.ignore_words, *listed))


def _words_in(file: Path) -> list[str]:
    """The words of a file, parted by spaces, commas or semicolons. A line that opens with `#` is a comment."""
    try:
        text = decode_file(file.read_bytes())
    except OSError as error:
        raise UsageError(f'Option "ignore_file": {file} cannot be read ({cause_of(error)}).') from None
    words = []
    for line in text.splitlines():
        if line.lstrip().startswith("#"):
            continue
        for written in re.split(r"[\s,;]+", line):
            if word := written.strip("\"'"):
                words.append(word)
    return words
