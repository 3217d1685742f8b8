"""`llms.txt`: the site's contents for a language model, as https://llmstxt.org/ describes it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...site.own_files import comment_opening, recorded_fields
from ...site.site import Site
from ...system.files import WriteMode, delete, replace_file
from ...system.reading import decode_file
from ..output import Output, OutputContext, Written
from .contents import FILE_NAME, contents_of, homes_by_file
from .sections import Section, checksums_comment, section_of, sections_in, without_entries


def _write(context: OutputContext, path: str) -> Written:
    """Writes one `llms.txt`, and keeps the sections that someone has added to it or edited."""
    site = context.site
    file = site.root / path
    if os.path.lexists(file) and not recorded_fields(file):
        return Written(False, f"{path} was left as it is, since metagen did not write it.")
    sections = list(map(section_of, contents_of(context, path)))
    if file.exists():
        sections = _merged(sections, list(_manual_sections(file, site)))
    opening, *others = sections
    text = _with_comments(opening.text, comment_opening(path).decode() + checksums_comment(sections))
    text += "".join(f"\n{section.text}" for section in others)
    changed = context.publisher.write(path, [text.encode(errors="replace")])
    return Written(changed, _note_on_edits(path, sections))


def _note_on_edits(path: str, sections: Sequence[Section]) -> str:
    """Returns a note that names the sections which were not updated because someone edited them, or "" for none."""
    names = []
    for section in sections:
        if section.was_ours and not section.is_ours:
            names.append(section.heading.lstrip("# ") or "its opening")
    if not names:
        return ""
    return f"{path}: edited by hand, and so not brought up to date: {', '.join(names)}."


def _manual_sections(file: Path, site: Site) -> Iterator[Section]:
    """Yields the sections of the file that someone has added or edited.

    An edited section of ours still loses the entries of documents that have since been made private.
    """

    def is_kept_out(address: str) -> bool:
        paths = site.names.documents(address)
        return any(not site.is_evidence(path) for path in paths)

    for section in sections_in(decode_file(file.read_bytes())):
        if section.is_ours:
            continue
        if section.was_ours:
            yield without_entries(section, is_kept_out)
        else:
            yield section


def _merged(generated: Sequence[Section], manual: Sequence[Section]) -> list[Section]:
    """Merges manual sections into the generated ones. An edited one replaces ours, and added ones go at the end."""
    unplaced = list(manual)
    sections = []
    for section in generated:
        edits = [other for other in unplaced if other.was_ours and other.heading == section.heading]
        if edits:
            unplaced.remove(edits[0])
            sections.append(edits[0])
        else:
            sections.append(section)
    return sections + unplaced


def _with_comments(opening: str, comments: str) -> str:
    """Inserts our comments after the site's name and summary.

    The format allows free text there, and a later run looks for them there.
    """
    lines = opening.splitlines(keepends=True)
    for number, line in enumerate(lines):
        is_free_text = line.strip() and not line.startswith(("# ", ">"))
        if is_free_text:
            name_and_summary = "".join(lines[:number]).strip()
            free_text = "".join(lines[number:])
            return f"{name_and_summary}\n\n{comments}\n{free_text}"
    return f"{opening.strip()}\n\n{comments}"


def _delete(file: Path) -> None:
    """Deletes the file, or only our sections if someone has written in it. The file is then theirs."""
    sections = sections_in(decode_file(file.read_bytes()))
    if all(section.is_ours for section in sections):
        delete(file)
        return
    opening, *others = sections
    if opening.is_ours:
        text = opening.text.partition("\n")[0] + "\n"  # The format requires the site's name.
    else:
        text = opening.text
    text += "".join(f"\n{section.text}" for section in others if not section.is_ours)
    replace_file(file, [text.encode(errors="replace")], file.stat(), WriteMode(touch=True))


LLMS_TXT = Output(
    paths=lambda site: list(homes_by_file(site)) if site.config.llms_txt else [],
    write=_write,
    is_usual_path=lambda path, config: path.rpartition("/")[2] == FILE_NAME,
    delete=_delete,
)
