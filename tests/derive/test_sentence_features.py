"""Each named feature of a sentence is found where it should be, and pulls the way that its name suggests."""

import pytest

from metagen_core.derive.description.features import Analysis, features_of
from metagen_core.derive.description.opening import Opening
from metagen_core.derive.description.weights import shipped_weights
from metagen_core.model import Kind

PLAIN = "Wet sand dries slowly under a thick cloth in cold weather."
OTHER = "Green moss grows quickly beside a shaded drain during spring."
STORY = "I dried my wet sand under a thick cloth all through the winter."
HEADLINE = "Volunteers rebuild village pottery after flood"

# The feature, and a page whose last sentence has it: its blocks, and what else the opening needs.
EXAMPLES = {
    "also opens another page": ([OTHER], {"shared": {OTHER: 2}}),
    "opens several pages": ([OTHER], {"shared": {OTHER: 5}}),
    "announces something": ["Today we are announcing a new evening class for complete beginners."],
    "defines something else": ["A bung is a clay plug for the spy hole in the door."],
    "defines the title": ["A kiln is an oven that turns soft clay into hard pottery."],
    "follows a sentence that says what the page is": ["This page explains how to dry wet sand in winter.", OTHER],
    "opens a page that has a headline": ([OTHER], {"title": HEADLINE}),
    "opens a story": [STORY],
    "is on a page that tells a story": [STORY],
    "stands far down in a story": [STORY, OTHER],
    "comes to the point late": [PLAIN, "This page explains how to dry wet sand in winter."],
    "opens the page's own summary": [PLAIN, (Kind.HEADING, "Summary"), OTHER],
    "has as many of the title's words as any": ["Wet sand dries quickly on top of a cooling kiln overnight."],
    "is the first with that many": ["Wet sand dries quickly on top of a cooling kiln overnight."],
    "refers to something outside itself": ["A thick cloth over the wet sand will help you to achieve this."],
    "warns of what the page needs or lacks": ["This guide assumes that you have a bucket of wet sand."],
    "follows other paragraphs": [PLAIN, OTHER],
    "stands far down": [PLAIN, OTHER],
    "has a word of the title": ["Wet sand dries quickly on top of a cooling kiln overnight."],
    "has the title's words": ["Wet sand dries quickly on top of a cooling kiln overnight."],
    "is the first with some of the title's words": ["Wet sand dries quickly on top of a cooling kiln overnight."],
    "has figures or symbols": ["Set hold_time=30 and ramp=150 before starting a long glaze firing."],
    "has words of the headings": ([OTHER], {"headings": [(2, "Moss"), (2, "Drains")]}),
    "has words that recur": [f"{PLAIN} Sand is cheap to buy in bulk.", "Sand keeps the shelves from sticking to pots."],
    "is a greeting or a pointer": ["See the printed manual for a full table of temperatures."],
    "is a question": ["Why does wet sand dry so slowly under a thick cloth in winter?"],
    "is a quotation or an aside, or holds an address": ["(Wet sand dries slowly under a cloth, as potters know.)"],
    "is about one entry of the page": [(Kind.MEMBER, OTHER)],
    "is about the writer": ["We dry wet sand under a thick cloth during the cold months."],
    "is in a later section": [PLAIN, (Kind.HEADING, "Moss"), OTHER],
    "is in a list": [(Kind.ITEM, OTHER)],
    "is in a table": [(Kind.CELL, OTHER)],
    "is in an aside": [(Kind.ASIDE, OTHER)],
    "is the summary line": [(Kind.SUMMARY, OTHER)],
    "is long": ["Wet sand dries slowly" + ", and moss grows beside the shaded drain" * 6 + "."],
    "is short": ["Wet sand dries slowly."],
    "is unfinished": ["Wet sand under a thick cloth in cold weather and green moss beside a drain"],
    "leads into a list or example": ["Wet sand dries slowly under any one of several kinds of cloth:"],
    "needs the sentence before it": ["However, wet sand dries slowly under a thick cloth in cold weather."],
    "opens with a condition": ["If the weather turns cold, wet sand dries slowly under a cloth."],
    "points elsewhere": ["Wet sand dries slowly under the kinds of cloth listed below."],
    "says what something does": ["A thick cloth lets you keep sand wet through a week of cold weather."],
    "says what the page is": ["This page explains how to dry wet sand under a thick cloth."],
    "tells of the past": ["Wet sand was dried slowly under a thick cloth in cold weather."],
}
OF_A_PLAIN_OPENING = {
    *("is any sentence", "is the first", "opens a paragraph", "is a whole paragraph"),
    *("has mostly other words than the title", "is on a page whose text lacks the title's words"),
}
OF_THE_INTRODUCTION = "is in the last paragraph of the introduction"


def found_in(blocks, **more):
    blocks = [(Kind.PROSE, block) if isinstance(block, str) else block for block in blocks]
    opening = Opening("Kilns", "en", blocks, {}, {}, [], [], True, 160)._replace(**more)
    return {name for name, value in features_of(Analysis(opening))[-1].items() if value}


def test_a_plain_opening_has_no_other_feature():
    assert found_in([PLAIN]) == found_in([OTHER]) == OF_A_PLAIN_OPENING


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_feature_is_found(name):
    blocks, more = EXAMPLES[name] if isinstance(EXAMPLES[name], tuple) else (EXAMPLES[name], {})
    assert name in found_in(blocks, **more)


def test_the_introduction_ends_at_the_first_heading():
    blocks = [(Kind.PROSE, PLAIN), (Kind.PROSE, OTHER), (Kind.HEADING, "Moss"), (Kind.PROSE, STORY)]
    features = features_of(Analysis(Opening("Kilns", "en", blocks, {}, {}, [], [], True, 160)))
    assert [OF_THE_INTRODUCTION in one for one in features] == [False, True, False]


def test_every_feature_has_a_weight_and_an_example():
    assert set(shipped_weights().tells.features) == {*EXAMPLES, *OF_A_PLAIN_OPENING, OF_THE_INTRODUCTION}


def test_the_weights_that_the_manual_describes_keep_their_signs():
    weights = shipped_weights().tells.features
    helping = "says what the page is", "opens the page's own summary", "announces something", "has the title's words"
    harming = "is a question", "is a greeting or a pointer", "needs the sentence before it", "is in a list"
    assert all(weights[name] > 0.2 for name in helping)
    assert all(weights[name] < -0.2 for name in (*harming, "stands far down", "leads into a list or example"))


def test_a_heading_that_most_pages_have_is_no_topic():
    headings = [(2, "Moss"), (2, "Drains"), (2, "Opening hours")]
    opening = Opening("Kilns", "en", [], {}, {}, headings, ["Opening hours"], True, 160)
    assert Analysis(opening).topics == ["Moss", "Drains"]
