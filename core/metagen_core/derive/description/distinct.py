"""Keeps different documents from getting the same description."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ...language.codes import primary
from ...language.function_words import function_words
from ...language.link_text import without_numbering
from ...language.sentences import shortened, width
from ...model import Source, Value
from ...site.site import Site
from ..paths import name_and_folders
from .choosing import Offer
from .opening import has_markup

_NEARLY_AS_GOOD_SHARE = 0.5
"""An offer with this share of the best one's confidence is preferred to the best one with a label in front."""


def distinct_offers(
    site: Site, offers: Mapping[str, Sequence[Offer]], titles: Mapping[str, Value], taken: Collection[str], columns: int
) -> dict[str, Offer]:
    """Chooses each document's best offer, unless another document has the same text or an author has `taken` it.

    Copies of one page share their description. A document that is no evidence, such as an unlinked draft, gives way to
    all the others, and so has no effect on them.
    """
    chosen: dict[str, Offer] = {}
    used = set(taken)
    for is_evidence in True, False:
        paths_by_text = defaultdict(list)
        for path in offers:
            if site.is_evidence(path) == is_evidence:
                chosen[path] = offers[path][0]
                paths_by_text[chosen[path].value.text].append(path)
        used_earlier = set(used)
        used.update(paths_by_text)
        for text, paths in paths_by_text.items():
            rivals = _grouped_copies(site, paths, titles)
            is_available = text not in used_earlier
            if len(rivals) == 1 and is_available:
                continue
            fallbacks = [list(_other_offers(site, copies, offers[copies[0]], titles, columns)) for copies in rivals]
            replacements = _replacements(fallbacks, used, is_available)
            for copies, replacement in zip(rivals, replacements, strict=True):
                if replacement:
                    chosen |= dict.fromkeys(copies, replacement)
    return chosen


def _grouped_copies(site: Site, paths: Iterable[str], titles: Mapping[str, Value]) -> list[list[str]]:
    """Groups the paths of documents that have the same title and text. The home page's group comes first."""
    by_content = defaultdict(list)
    for path in paths:
        content = site.documents[path].body.text or path
        by_content[titles[path].text, content].append(path)
    return sorted(by_content.values(), key=lambda copies: site.home not in copies)


def _replacements(
    fallbacks_by_rival: Sequence[Sequence[Offer]], used: set[str], is_available: bool
) -> Iterator[Offer | None]:
    """Settles a clash between rivals, which are different documents whose best descriptions have the same text.

    For each rival it yields the description to use instead, and adds that text to `used`. It yields None for a rival
    that keeps the contested text. `is_available` says that no document outside the clash has that text, so that the
    first rival without a fallback of its own can keep it. A rival that has no unused fallback keeps it in any case.
    """
    rivals_with_text: Counter[str] = Counter()
    for fallbacks in fallbacks_by_rival:
        rivals_with_text.update({offer.value.text for offer in fallbacks})
    for fallbacks in fallbacks_by_rival:
        unused = [offer for offer in fallbacks if offer.value.text not in used]
        its_own = [offer for offer in unused if rivals_with_text[offer.value.text] == 1]
        if not unused or (is_available and not its_own):
            is_available = False
            yield None
        else:
            replacement = (its_own or unused)[0]
            used.add(replacement.value.text)
            yield replacement


def _other_offers(
    site: Site, copies: Sequence[str], offers: Sequence[Offer], titles: Mapping[str, Value], columns: int
) -> Iterator[Offer]:
    """Yields what could replace the best offer of a document and its copies, in order of preference.

    The last few are labelled with a part of the path, so they suit neither the home page nor a copy in another place.
    """
    path = copies[0]
    title = without_numbering(titles[path].text)
    lang = primary(site.documents[path].lang)
    best = offers[0]
    others = [offer for offer in offers[1:] if offer.value.source is not Source.TITLE]

    def best_with_label(label: str) -> Iterator[Offer]:
        """Yields "Label: best offer", if the label is plain text and leaves enough room."""
        room = columns - width(label) - len(": ")
        if label and room >= columns // 4 and label.isprintable() and not has_markup(label):
            text = f"{label}: {shortened(best.value.text, room, function_words(lang))}"
            yield best._replace(value=best.value._replace(text=text))

    for offer in others:
        if offer.confidence >= _NEARLY_AS_GOOD_SHARE * best.confidence:
            yield offer
    if not best.value.text.startswith(title) or best.value.source is Source.SENTENCES:
        yield from best_with_label(title)
    yield from others
    if site.home in copies:
        return
    labels_by_copy = [_path_labels(copy) for copy in copies]
    for label in labels_by_copy[0]:
        if all(label in labels for labels in labels_by_copy):
            yield from best_with_label(label)


def _path_labels(path: str) -> list[str]:
    """Returns the words of the nearest folder, of the file's name, and of the whole path."""
    name, folders = name_and_folders(path)
    return [*folders[-1:], name, " / ".join([*folders, name])]
