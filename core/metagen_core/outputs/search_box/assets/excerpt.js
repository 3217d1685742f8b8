// Finds the passages of a document that best show why it matched.

import { placesIn } from "./marks.js";

/**
 * @import {Place, Wanted} from "./marks.js"
 * @import {Part, Section} from "./shards.js"
 *
 * @typedef {object} Passage The best place in one section.
 * @property {string} anchor
 * @property {string} heading
 * @property {string} text The whole section's.
 * @property {number} start
 * @property {number} worth How much of the query it has, with its heading and the title.
 * @property {number} score The same, with what it gains by where that stands.
 * @property {boolean} isLinks
 *
 * @typedef {{anchor: string, heading: string, excerpt: string}} Shown
 */

// What a section is: the text right after its heading, later text under that heading, or a list of links.
const HEADED = 0;
const CONTINUED = 1;
const LINKS = 2;

const EXCERPT_LENGTH = 180;
/** At most so many characters come before the first match. */
const LEAD_LENGTH = 45;
const MOST_SECTIONS = 3;
const MOST_PLACES = 300;
/** A further section is listed if it has this share of the best one's worth. */
const LEAST_WORTH_SHARE = 0.6;
const HEADING_BONUS = 0.5;
const WHOLE_HEADING_BONUS = 0.3;
const SIDE_BY_SIDE_BONUS = 0.2;
const EARLY_BONUS = 0.4;
const LINKS_WEIGHT = 0.3;
const ROUNDING = 1e-9;

/**
 * The passage to open at, and the best sections that have an anchor.
 * @param {Part[]} parts
 * @param {Wanted[]} wanted
 * @returns {{opening: Shown, sections: Shown[]}}
 */
export function passagesOf(parts, wanted) {
  const { title, description } = parts[0];
  const inTitle = placesIn(title, wanted);
  const passages = parts
    .flatMap(({ sections }) => sections.map(withItsText))
    .flatMap((section) => bestIn(section, inTitle, wanted) ?? [])
    .sort((a, b) => b.score - a.score);

  const shown = (/** @type {Passage} */ { anchor, heading, text, start }) => ({
    anchor,
    heading: heading === title ? "" : heading,
    excerpt: excerptOf(text, start) || description || title,
  });
  const sections = distinctSections(passages).map(shown);

  const bestWorth = passages[0]?.worth ?? 0;
  const titleAnswers = worthOf(inTitle) >= bestWorth - ROUNDING;
  const descriptionAnswersBest = worthOf([...inTitle, ...placesIn(description, wanted)]) > bestWorth + ROUNDING;
  if (titleAnswers || descriptionAnswersBest) {
    return { opening: { anchor: "", heading: "", excerpt: description || title }, sections };
  }
  return { opening: shown(passages[0]), sections };
}

/**
 * An anchor may come straight after a heading, whose text then is the next section's.
 * @param {Section} section
 * @param {number} at
 * @param {Section[]} sections
 * @returns {Section}
 */
function withItsText([anchor, heading, text, kind], at, sections) {
  const [, , nextText, nextKind] = sections[at + 1] ?? [];
  if (!text && nextKind === CONTINUED) return [anchor, heading, nextText, kind];
  return [anchor, heading, text, kind];
}

/**
 * The best few passages, no two of which would look alike in a list.
 * @param {Passage[]} passages Best first.
 */
function distinctSections(passages) {
  /** @type {Passage[]} */
  const chosen = [];
  for (const passage of passages) {
    const isRepeated = chosen.some(
      ({ anchor, heading, text }) =>
        anchor === passage.anchor || text === passage.text || (heading && heading === passage.heading),
    );
    const isGoodEnough = passage.worth > LEAST_WORTH_SHARE * passages[0].worth;
    if (passage.anchor && !passage.isLinks && isGoodEnough && !isRepeated) chosen.push(passage);
    if (chosen.length === MOST_SECTIONS) break;
  }
  return chosen;
}

/**
 * A match counts for more in the heading, at the section's start, and beside the next one.
 * @param {Section} section
 * @param {Place[]} inTitle
 * @param {Wanted[]} wanted
 * @returns {Passage | undefined}
 */
function bestIn([anchor, heading, text, kind], inTitle, wanted) {
  const inHeading = placesIn(heading, wanted);
  const inText = placesIn(text, wanted).slice(0, MOST_PLACES);
  const headingBonus = kind === HEADED ? bonusOfHeading(heading, inHeading) : 0;
  const starts = inText.map(({ start }) => start);
  if (headingBonus) starts.unshift(0);

  let best;
  for (const start of starts) {
    const near = inText.filter((place) => place.start >= start && place.start < start + EXCERPT_LENGTH * 0.7);
    if ([...inHeading, ...near].every((place) => place.wanted.isGrammar)) continue;
    const worth = worthOf([...inTitle, ...inHeading, ...near]);
    let score = worth + headingBonus;
    score += SIDE_BY_SIDE_BONUS * worthOf(sideBySide(near));
    score += (EARLY_BONUS * worthOf(near)) / (1 + start / 200);
    if (kind === LINKS) score *= LINKS_WEIGHT;
    if (score > (best?.score ?? 0)) best = { anchor, heading, text, start, worth, score, isLinks: kind === LINKS };
  }
  return best;
}

/**
 * It grows with the share of the heading that matches.
 * @param {string} heading
 * @param {Place[]} places
 */
function bonusOfHeading(heading, places) {
  if (!places.length) return 0;
  const matchedLength = places.reduce((sum, { start, end }) => sum + end - start, 0);
  const share = Math.min(matchedLength / heading.length, 1);
  return worthOf(places) * (HEADING_BONUS + WHOLE_HEADING_BONUS * share);
}

/**
 * The places that come straight after another word of the query.
 * @param {Place[]} places
 */
function sideBySide(places) {
  return places.slice(1).filter((place, at) => {
    const before = places[at];
    return place.wanted !== before.wanted && place.start - before.end < 2;
  });
}

/**
 * The rarity of all that the places have, each thing once.
 * @param {Place[]} places
 */
function worthOf(places) {
  /** @type {Map<Wanted, number>} */
  const worths = new Map();
  for (const { wanted, trust } of places) {
    worths.set(wanted, Math.max(worths.get(wanted) ?? 0, wanted.rarity * trust));
  }
  return [...worths.values()].reduce((sum, worth) => sum + worth, 0);
}

/**
 * One line of a text, which begins shortly before a match.
 * @param {string} text
 * @param {number} match
 */
function excerptOf(text, match) {
  const earliest = Math.max(match - LEAD_LENGTH, 0);
  const lead = text.slice(earliest, match);
  const earlierSentences = /^.*(?:[.!?]\s|[。！？])/s.exec(lead);
  const cutWord = earliest ? /^\S*\s/.exec(lead) : null;
  const start = earliest + ((earlierSentences ?? cutWord)?.[0].length ?? 0);
  const end = endOfExcerpt(text, start);

  const withoutHalfCharacters = text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  const withItemsApart = withoutHalfCharacters.trim().replace(/(?<![.!?:,;。！？])\n/g, " · ");
  const opening = start && !earlierSentences ? "…" : "";
  const ending = end < text.length ? "…" : "";
  return opening + withItemsApart.replaceAll("\n", " ") + ending;
}

/**
 * At a space, if there is one near the full length.
 * @param {string} text
 * @param {number} start
 */
function endOfExcerpt(text, start) {
  const fullEnd = start + EXCERPT_LENGTH;
  const space = text.lastIndexOf(" ", fullEnd);
  if (text.length <= fullEnd || space < start + EXCERPT_LENGTH * 0.75) return fullEnd;
  return space;
}
