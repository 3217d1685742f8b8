"""Saves changes to the file of corrections. Every change goes through here."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..errors import DocumentError, MetagenError, cause_of
from ..system.atomic import clear_leftovers, write_whole
from ..system.files import WriteMode, replace_file
from ..system.lock import locked
from .reading import doubtful_word, parse_sheet
from .sheet import Sheet

_SECONDS_TO_WAIT = 30


def update_file(file: Path, language: str, change: Callable[[Sheet], Sheet]) -> None:
    """Reads the file as it is now, if there is one, and saves what `change` makes of it."""
    real = file.resolve()
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with locked(real.parent, _SECONDS_TO_WAIT):
            clear_leftovers(real.parent)
            if real.exists():
                _update(real, language, change)
            else:
                sheet = change(Sheet())
                if sheet.rows:
                    write_whole(real, in_unicode(sheet))
    except (OSError, DocumentError) as error:
        raise MetagenError(f"{file}: not written: {cause_of(error)}.") from None


def in_unicode(sheet: Sheet) -> bytes:
    """Encodes a sheet as UTF-8 with a byte order mark, without which Excel would assume a legacy encoding."""
    return sheet.as_text().encode("utf-8-sig", "replace")


def _update(file: Path, language: str, change: Callable[[Sheet], Sheet]) -> None:
    """Changes an existing file, unless the change makes no difference."""
    with open(file, "r+b") as stream:  # It fails at once on a file that may not be written.
        before = os.fstat(stream.fileno())
        data = stream.read()
    old = parse_sheet(data, file, language)
    new = change(old)
    if new.as_text() == old.as_text():
        return
    if old.guessed_encoding:
        content = _in_its_own_encoding(old, new, data, file, language)
    else:
        content = in_unicode(new)
    replace_file(file, [content], before, WriteMode(irreplaceable=True, touch=True))


def _in_its_own_encoding(old: Sheet, new: Sheet, data: bytes, file: Path, language: str) -> bytes:
    """Encodes the new sheet in the old one's encoding, or raises `DocumentError` if that is not safe.

    The encoding is only a guess, so the old cells must keep their bytes, and the result must read back the same.
    """
    with suppress(UnicodeError, LookupError):
        keeps_bytes = old.as_text().encode(old.guessed_encoding).rstrip(b"\r\n") == data.rstrip(b"\r\n\x1a")
        content = new.as_text().encode(old.guessed_encoding)
        if keeps_bytes and parse_sheet(content, file, language).as_text() == new.as_text():
            return content
    guess = f'{old.guessed_encoding}, as in "{doubtful_word(old)}"'
    raise DocumentError(f'it seems to be in {guess}, which cannot hold the new text. Save it as "CSV UTF-8"')
