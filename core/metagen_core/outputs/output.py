"""What the engine needs from an output, and what it gives one to write with."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..derive.metadata import Derived
from ..run import Run
from ..site.site import Site
from ..system.files import delete
from .publisher import Publisher
from .records import Record


@dataclass(frozen=True)
class OutputContext:
    """All that an output may be made from."""

    site: Site
    derived: Derived
    records: Mapping[str, Record]
    """The record of each indexed document, by path."""
    publisher: Publisher
    run: Run
    begun: object = None
    """What the output's `begin` returned."""


class Written(NamedTuple):
    """The result of writing one output."""

    changed: bool
    note: str = ""
    """A message for the user."""
    shown: Mapping[str, str] = {}
    """Values for a dry run to show, by name."""


class Output(NamedTuple):
    """One kind of file that metagen writes, such as the index. `table.py` lists them all."""

    paths: Callable[[Site], Iterable[str]]
    """Returns the paths that the settings ask for. A folder's path ends in a slash."""
    write: Callable[[OutputContext, str], Written]
    """Writes one of those paths, through `OutputContext.publisher`."""
    is_usual_path: Callable[[str, Config], bool] = lambda path, config: False
    """Whether a file of this output belongs at a path. It decides for 0.1.0's files, which do not record theirs."""
    delete: Callable[[Path], None] = delete
    """Deletes a file or folder of this output."""
    begin: Callable[[Site, Run], object] = lambda site, run: None
    """Starts the workers early on whatever does not depend on the derived values."""
