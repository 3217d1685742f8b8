"""Lists the parts in which each two words follow one another. That finds a phrase without the words' positions.

Only a hash of the two is kept, so the browser looks for a phrase in a part's text before it believes this.
"""

from collections.abc import Iterator

import numpy as np

from ...system.arrays import Array, distinct
from ...system.jsontext import as_json
from .texts import PARTS

_ENTRIES_A_SHARD, _MOST_SHARD_BITS = 3000, 12
_SLOT_BITS = 12
"""A shard tells this many bits of a hash apart."""


def hash_of_two(first: Array, second: Array) -> Array:
    """32 bits from those of two words, with the high ones well mixed."""
    mixed: Array = (first * np.uint32(0x9E3779B1) + second) * np.uint32(0x85EBCA6B)
    return mixed


def neighbours_in(hashes: Array, lines: Array, places: Array) -> Array:
    """For words with their lines, and each line's place in the site: a hash and a place in each distinct number."""
    follows = lines[1:] == lines[:-1]
    both = hash_of_two(hashes[:-1], hashes[1:])[follows].astype(np.uint64)
    return distinct(both << np.uint64(32) | places[lines[1:][follows]].astype(np.uint64))


def shard_bits(neighbours: Array) -> int:
    """How many of a hash's high bits choose its shard."""
    return min((len(neighbours) // _ENTRIES_A_SHARD).bit_length(), _MOST_SHARD_BITS)


def neighbour_files(neighbours: Array, documents: int) -> Iterator[tuple[str, bytes]]:
    """The shards, as docs/formats.md describes them. It sorts `neighbours`."""
    neighbours.sort()
    bits = shard_bits(neighbours)
    starts = np.array([number << 64 - bits for number in range(1, 1 << bits)], np.uint64)
    for number, shard in enumerate(np.split(neighbours, np.searchsorted(neighbours, starts))):
        slots = (shard >> np.uint64(64 - bits - _SLOT_BITS)).astype(np.int64) % (1 << _SLOT_BITS)
        places = shard.astype(np.uint32)
        entries, parts = np.divmod(distinct(slots * (documents * PARTS) + places), PARTS)
        yield f"n{number}.json", as_json([np.diff(entries, prepend=0).tolist(), parts.tolist()])
