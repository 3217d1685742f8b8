"""Lists the parts in which each pair of adjacent words occurs. That finds a phrase without the words' positions.

Only a hash of the pair is kept, so the browser confirms a phrase in the part's text.
"""

from collections.abc import Iterator

import numpy as np

from ...system.arrays import Array, distinct
from ...system.jsontext import as_json
from .texts import PARTS

_PAIRS_PER_SHARD = 3000
_MOST_SHARD_BITS = 12
_SLOT_BITS = 12
"""How many bits of a hash a shard stores. They follow the bits that choose the shard."""


def hash_of_two(first: Array, second: Array) -> Array:
    """Combines two arrays of words' hashes, entry by entry, into 32-bit hashes whose high bits are well mixed."""
    mixed: Array = (first * np.uint32(0x9E3779B1) + second) * np.uint32(0x85EBCA6B)
    return mixed


def neighbours_in(hashes: Array, lines: Array, places: Array) -> Array:
    """Returns a 64-bit number for each distinct pair of adjacent words in each part of a document.

    The high half is the pair's hash, and the low half its place. `hashes` and `lines` have each word's hash and line
    number, in the order of the text. `places` has an entry for each line, as in `Lines.places`.
    """
    is_same_line = lines[1:] == lines[:-1]
    pair_hashes = hash_of_two(hashes[:-1], hashes[1:])[is_same_line].astype(np.uint64)
    pair_places = places[lines[1:][is_same_line]].astype(np.uint64)
    return distinct(pair_hashes << np.uint64(32) | pair_places)


def shard_bits(neighbours: Array) -> int:
    """Returns how many of a hash's high bits choose its shard."""
    return min((len(neighbours) // _PAIRS_PER_SHARD).bit_length(), _MOST_SHARD_BITS)


def neighbour_files(neighbours: Array, documents: int) -> Iterator[tuple[str, bytes]]:
    """Yields the name and content of each shard, as docs/internals.md describes. It sorts `neighbours` in place."""
    neighbours.sort()
    bits = shard_bits(neighbours)
    # The lowest number that belongs in each shard after the first.
    shard_starts = np.array([number << (64 - bits) for number in range(1, 1 << bits)], np.uint64)
    for number, shard in enumerate(np.split(neighbours, np.searchsorted(neighbours, shard_starts))):
        # For each pair in the shard: the stored bits of its hash, and its place.
        slots = (shard >> np.uint64(64 - bits - _SLOT_BITS)).astype(np.int64) % (1 << _SLOT_BITS)
        places = shard.astype(np.uint32)
        # For each distinct slot and place: one number for the slot and the document, and the part.
        entries, parts = np.divmod(distinct(slots * (documents * PARTS) + places), PARTS)
        yield f"n{number}.json", as_json([np.diff(entries, prepend=0).tolist(), parts.tolist()])
