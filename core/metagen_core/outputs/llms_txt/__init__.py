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
    site = context.site
    file = site.root / path
    if os.path.lexists(file) and not recorded_fields(file):
        return Written(False, f"{path} was left as it is, since metagen did not write it.")
    sections = list(map(section_of, contents_of(context, path)))
    if file.exists():
        sections = _with_peoples(sections, list(_peoples_sections(file, site)))
    opening, *others = sections
    text = _with_comments(opening.text, comment_opening(path).decode() + checksums_comment(sections))
    text += "".join(f"\n{section.text}" for section in others)
    edited = [one.heading.lstrip("# ") or "its opening" for one in sections if one.was_ours and not one.is_ours]
    note = f"{path}: edited by hand, and so not brought up to date: {', '.join(edited)}." if edited else ""
    return Written(context.publisher.write(path, [text.encode(errors="replace")]), note)


def _peoples_sections(file: Path, site: Site) -> Iterator[Section]:
    """An edited section of ours still loses the entries of documents that have since been made private."""

    def is_kept_out(address: str) -> bool:
        paths = site.names.documents(address)
        return any(not site.is_evidence(path) for path in paths)

    for section in sections_in(decode_file(file.read_bytes())):
        if not section.is_ours:
            yield without_entries(section, is_kept_out) if section.was_ours else section


def _with_peoples(ours: Sequence[Section], peoples: Sequence[Section]) -> list[Section]:
    """An edited section takes the place of ours, and an added one follows them."""
    waiting = list(peoples)
    sections = []
    for section in ours:
        edited = next((one for one in waiting if one.was_ours and one.heading == section.heading), None)
        if edited:
            waiting.remove(edited)
        sections.append(edited or section)
    return sections + waiting


def _with_comments(opening: str, comments: str) -> str:
    """They follow the name and the summary, where the format allows free text and a later run looks for them."""
    lines = opening.splitlines(keepends=True)
    end = next((at for at, line in enumerate(lines) if line.strip() and not line.startswith(("# ", ">"))), len(lines))
    rest = "".join(lines[end:])
    return f"{''.join(lines[:end]).strip()}\n\n{comments}" + (f"\n{rest}" if rest else "")


def _delete(file: Path) -> None:
    """What people have written stays, in a file that is theirs from now on."""
    opening, *others = sections = sections_in(decode_file(file.read_bytes()))
    if all(section.is_ours for section in sections):
        delete(file)
        return
    name = opening.text.partition("\n")[0] + "\n" if opening.is_ours else opening.text
    text = name + "".join(f"\n{section.text}" for section in others if not section.is_ours)
    replace_file(file, [text.encode(errors="replace")], file.stat(), WriteMode(touch=True))


LLMS_TXT = Output(
    paths=lambda site: list(homes_by_file(site)) if site.config.llms_txt else [],
    write=_write,
    is_usual_path=lambda path, config: path.rpartition("/")[2] == FILE_NAME,
    delete=_delete,
)
