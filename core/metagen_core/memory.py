"""What a run under a host may reuse: pages that were read during the build, and the work of the last build."""

from dataclasses import dataclass, field

from .derive.description.descriptions import Offered
from .formats.shelf import Shelf


@dataclass(frozen=True)
class Memory:
    """For one folder and one set of options. A run gives the same result with it as without."""

    shelf: Shelf = field(default_factory=Shelf)
    offered: Offered = field(default_factory=dict)
