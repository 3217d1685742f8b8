"""Asks a program: the sheet goes to its input, and the answers come from its output."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..errors import UsageError, cause_of
from ..system.endpoint import in_brief
from ..system.reading import decode_file
from .answers import answers_by_id, without_thinking
from .assistant import SHEET_SIZE, Reply
from .tasks import Task
from .wording import sheet_for

TIME_LIMIT = 600
"""The most seconds that the program may take for one sheet."""
_MOST_OUTPUT_BYTES = 5_000_000
_LONGEST_QUOTE = 100
"""How many characters of the program's reply a message shows."""
_SECONDS_BETWEEN_LOOKS = 0.2
_SHELL_WORDS = ("|", "||", "&&", ";", "<", ">", ">>", "2>&1")


class Program:
    """An `Assistant` that runs a command: with no shell and in an empty folder, since a page may hold instructions."""

    most_at_once = SHEET_SIZE

    def __init__(self, command: str) -> None:
        self._arguments = _arguments_of(command)
        self.name = Path(self._arguments[0]).stem
        self._running: set[subprocess.Popen[bytes]] = set()

    def ask(self, tasks: Sequence[Task]) -> Reply:
        """Runs the program on one sheet. The answers that it has written count even if it then fails or overruns."""
        with (
            tempfile.TemporaryDirectory(prefix="metagen-", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as sheet,
            tempfile.TemporaryFile() as output,
            tempfile.TemporaryFile() as errors,
        ):
            sheet.write(sheet_for(tasks).encode("utf-8", "replace"))
            sheet.seek(0)
            try:
                process = subprocess.Popen(
                    self._arguments,
                    stdin=sheet,
                    stdout=output,
                    stderr=errors,
                    cwd=folder,
                    env=os.environ | {"PWD": folder},
                    start_new_session=True,
                )
            except OSError as error:
                return Reply({}, f"{self.name} could not be started: {cause_of(error)}.", is_final=True)
            overrun = self._wait_for(process, (output, errors))
            said = _text_in(output)
            complaint = _text_in(errors)
        return self._reply(tasks, process.returncode, overrun, said, complaint)

    def _reply(self, tasks: Sequence[Task], status: int, overrun: str, said: str, complaint: str) -> Reply:
        """Makes a reply from how the program ended, and from what it wrote to its output and to its error stream."""
        answers = answers_by_id(said)
        if overrun:
            return Reply(answers, f"{self.name} {overrun}", is_final=len(tasks) == 1 and not answers)
        if status:
            last_lines = (complaint.strip() or said.strip()).splitlines()[-2:]
            last_words = in_brief(" ".join(last_lines)) or "it said nothing"
            return Reply(answers, f"{self.name} ended with status {status}: {last_words}.", is_final=True)
        quote = in_brief(without_thinking(said))[:_LONGEST_QUOTE]
        return Reply(answers, f'{self.name} gave no answer for it, and said "{quote}"')

    def close(self) -> None:
        """Ends the processes that are still running."""
        for process in list(self._running):
            _kill(process)

    def _wait_for(self, process: subprocess.Popen[bytes], streams: Sequence[IO[bytes]]) -> str:
        """Waits for the process to end, and returns "". If it passes a limit first, kills it and says which limit."""
        self._running.add(process)
        deadline = time.monotonic() + TIME_LIMIT
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_BETWEEN_LOOKS)
                    return ""
                if time.monotonic() > deadline:
                    return f"took more than {TIME_LIMIT} seconds"
                if any(os.fstat(stream.fileno()).st_size > _MOST_OUTPUT_BYTES for stream in streams):
                    return f"wrote more than {_MOST_OUTPUT_BYTES // 1_000_000} MB"
        finally:
            _kill(process)
            self._running.discard(process)


def _arguments_of(command: str) -> list[str]:
    """Splits a command into its words. The files that it names get absolute paths, since it runs in another folder."""
    if sys.platform == "win32":
        command = command.replace("\\", "\\\\")  # There a backslash separates folders, and escapes nothing.
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"--command cannot be read: {str(error).lower()}.") from None
    if not words or any(word in _SHELL_WORDS for word in words):
        raise UsageError("--command takes one program and its arguments. No shell runs it, so put a pipe in a script.")
    program = shutil.which(os.path.expanduser(words[0]))
    if not program:
        raise UsageError(f'--command: there is no program "{words[0]}" that can be run. Check its name, and PATH.')
    return [os.path.abspath(program), *map(_absolute_if_a_file, words[1:])]


def _absolute_if_a_file(word: str) -> str:
    file = os.path.expanduser(word)
    looks_like_a_file = "." in word or os.sep in word
    if looks_like_a_file and os.path.isfile(file):
        return os.path.abspath(file)
    return word


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kills a process and, except on Windows, all that it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _text_in(stream: IO[bytes]) -> str:
    stream.seek(0)
    return decode_file(stream.read(_MOST_OUTPUT_BYTES))
