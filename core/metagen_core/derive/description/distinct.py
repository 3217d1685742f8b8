"""Gives documents that differ descriptions that differ."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...language.codes import primary
from ...language.function_words import function_words
from ...language.link_text import without_numbering
from ...language.sentences import shortened, width
from ...model import Source, Value
from ...site.site import Site
from ..paths import name_and_folders
from .choosing import Offer
from .opening import has_markup

_NEARLY_AS_GOOD = 0.5


def distinct_offers(
    site: Site, offers: Mapping[str, Sequence[Offer]], titles: Mapping[str, Value], taken: Collection[str], columns: int
) -> dict[str, Offer]:
    """Each document's first offer, unless another document has the same text or an author has `taken` it.

    Copies of one page share their description. A document that is no evidence, such as an unlinked draft, gives way to
    all the others, and so has no effect on them.
    """
    chosen: dict[str, Offer] = {}
    used = set(taken)
    for is_evidence in True, False:
        claims: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
        for path in offers:
            if site.is_evidence(path) == is_evidence:
                chosen[path] = offers[path][0]
                claims[chosen[path].value.text][titles[path].text, site.documents[path].body.text or path].append(path)
        earlier = set(used)
        used.update(claims)
        for text, copies_by_content in claims.items():
            rivals = sorted(copies_by_content.values(), key=lambda copies: site.home not in copies)
            if len(rivals) > 1 or text in earlier:
                choices = [list(_choices(site, one, offers[one[0]], titles, columns)) for one in rivals]
                for copies, offer in zip(
                    rivals, _settled(choices, used, one_may_keep=text not in earlier), strict=True
                ):
                    chosen |= dict.fromkeys(copies, offer) if offer else {}
    return chosen


def _settled(choices: Sequence[Sequence[Offer]], used: set[str], one_may_keep: bool) -> Iterator[Offer | None]:
    """For each rival, its first choice that no other could claim as well. None keeps the text that they all wanted."""
    wanted = Counter(text for offers in choices for text in {offer.value.text for offer in offers})
    for offers in choices:
        free = [offer for offer in offers if offer.value.text not in used]
        own = [offer for offer in free if wanted[offer.value.text] == 1]
        if not free or (one_may_keep and not own):
            one_may_keep = False
            yield None
        else:
            used.add((own or free)[0].value.text)
            yield (own or free)[0]


def _choices(
    site: Site, copies: Sequence[str], offers: Sequence[Offer], titles: Mapping[str, Value], columns: int
) -> Iterator[Offer]:
    """Best first. The last few name where it is filed, and so fit no home page, and no copy that is filed elsewhere."""
    path, (first, *others) = copies[0], offers
    title, lang = without_numbering(titles[path].text), primary(site.documents[path].lang)
    others = [offer for offer in others if offer.value.source is not Source.TITLE]

    def labelled(label: str) -> Iterator[Offer]:
        room = columns - width(label) - 2
        if label and room >= columns // 4 and label.isprintable() and not has_markup(label):
            text = f"{label}: {shortened(first.value.text, room, function_words(lang))}"
            yield first._replace(value=first.value._replace(text=text))

    yield from (offer for offer in others if offer.confidence >= _NEARLY_AS_GOOD * first.confidence)
    if not first.value.text.startswith(title) or first.value.source is Source.SENTENCES:
        yield from labelled(title)
    yield from others
    if site.home in copies:
        return
    labels = [_path_labels(copy) for copy in copies]
    for label in labels[0]:
        if all(label in of_copy for of_copy in labels):
            yield from labelled(label)


def _path_labels(path: str) -> list[str]:
    name, folders = name_and_folders(path)
    return [*folders[-1:], name, " / ".join([*folders, name])]
