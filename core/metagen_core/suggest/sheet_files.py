"""Questions and answers as files, for an assistant that metagen cannot reach. `-` is standard input or output."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ..errors import UsageError, cause_of
from ..system.atomic import write_whole
from ..system.reading import decode_file
from .answers import answers_by_id
from .ledger import Ledger
from .tasks import Task, in_order
from .wording import is_a_sheet

_MOST_ANSWER_BYTES = 20_000_000


def require_place_for_questions(name: str, published: Sequence[Path]) -> None:
    """Raises `UsageError` if a sheet at this path would be published, or would replace anything but another sheet."""
    file = Path(name)
    if name == "-":
        return
    if any(file.resolve().is_relative_to(folder.resolve()) for folder in published):
        raise UsageError(f"--questions {name} would be published with the site. Choose a place outside.")
    if not file.is_file():
        return
    text = decode_file(file.read_bytes())
    if text.strip() and not is_a_sheet(text):
        raise UsageError(f"--questions {name} is there already, and is no sheet of questions. Choose another name.")


def write_questions(name: str, sheet: str) -> None:
    """Writes a sheet. An empty one leaves no old questions behind, and makes no new file."""
    content = sheet.encode("utf-8", "replace")
    file = Path(name)
    if name == "-":
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    elif file.exists() and not file.is_file():  # Such as /dev/stdout.
        file.write_bytes(content)
    elif content or file.exists():
        write_whole(file.resolve(), content)


def read_answers(name: str) -> str:
    """Returns the text of a file of answers. Raises `UsageError` if it holds none."""
    if name == "-":
        data = sys.stdin.buffer.read(_MOST_ANSWER_BYTES + 1)
    else:
        try:
            with open(name, "rb") as stream:
                data = stream.read(_MOST_ANSWER_BYTES + 1)
        except OSError as error:
            raise UsageError(f"--answers {name} cannot be read ({cause_of(error)}).") from None
    if len(data) > _MOST_ANSWER_BYTES:
        raise UsageError(f"--answers {name} is over the limit of {_MOST_ANSWER_BYTES // 1_000_000} MB. Split it.")
    said = decode_file(data)
    if not answers_by_id(said):
        form = 'Each is a JSON object with an "id" and a "description"'
        raise UsageError(f"--answers {name} holds no answers. {form}. Save the assistant's reply as plain text.")
    return said


def take_answers(said: str, tasks: Sequence[Task], ledger: Ledger) -> tuple[list[Task], int]:
    """Judges each answer. Returns the tasks that are still open, and how many ids in the answers belong to no task."""
    answers = answers_by_id(said)
    still_open = []
    for task in tasks:
        if task.id not in answers:
            still_open.append(task)
        elif again := ledger.judge(task, answers.pop(task.id)):
            still_open.append(again)
    return in_order(still_open), len(answers)
