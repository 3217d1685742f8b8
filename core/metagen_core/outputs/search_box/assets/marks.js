// Finds the places in a text that a query asks for.

import { placesOf } from "./phrases.js";
import { flattened, isPaired, termsIn, wordsIn } from "./terms.js";

/**
 * @import {UsesByReading} from "./rank.js"
 * @import {Reading} from "./readings.js"
 * @import {Term} from "./terms.js"
 *
 * @typedef {object} Wanted One thing to look for: a reading or a quoted phrase.
 * @property {Reading} [reading]
 * @property {Term[][]} phrases The quoted one, or the reading's synonyms.
 * @property {number} rarity
 * @property {boolean} isGrammar
 *
 * @typedef {{start: number, end: number, trust: number}} Span
 * @typedef {Span & {wanted: Wanted}} Place
 */

const OTHER_FORM_WEIGHT = 0.9;
const INSIDE_A_WORD_TRUST = 0.1;

/**
 * @param {UsesByReading} uses
 * @param {Term[][]} quotations
 * @returns {Wanted[]}
 */
export function wantedBy(uses, quotations) {
  const wanted = [];
  let quotedRarity = 0.1;
  for (const [reading, { rarity }] of uses) {
    if (reading.isQuoted && reading.role !== "operator") {
      quotedRarity += rarity;
      continue;
    }
    const phrases = reading.synonyms.map((words) => wordsIn(termsIn(words.join(isPaired(words[0]) ? "" : " "))));
    wanted.push({ reading, phrases, rarity, isGrammar: Boolean(reading.isGrammar) });
  }
  for (const phrase of quotations) {
    wanted.push({ phrases: [phrase], rarity: quotedRarity / quotations.length, isGrammar: false });
  }
  return wanted;
}

/**
 * Where a text has what is wanted, in the text's order.
 * @param {string} text
 * @param {Wanted[]} allWanted
 * @returns {Place[]}
 */
export function placesIn(text, allWanted) {
  const terms = termsIn(text);
  const termsAndParts = flattened(terms);
  const places = [];
  for (const wanted of allWanted) {
    for (const phrase of wanted.phrases) {
      for (const span of placesOf(phrase, text, terms)) places.push({ ...span, trust: 1, wanted });
    }
    if (!wanted.reading) continue;
    for (const span of spansOf(wanted.reading, text, terms, termsAndParts)) places.push({ ...span, wanted });
  }
  return places.sort((a, b) => a.start - b.start);
}

/**
 * @param {Reading} reading
 * @param {string} text
 * @param {Term[]} terms Those of the text.
 * @param {Term[]} termsAndParts The same, each followed by its parts.
 * @returns {Span[]}
 */
function spansOf({ term: typed, forms, own }, text, terms, termsAndParts) {
  if (isPaired(typed)) {
    return [...text.matchAll(new RegExp(typed, "g"))].map(({ index }) => ({
      start: index,
      end: index + typed.length,
      trust: 1,
    }));
  }
  const spans = [];
  for (const { term, start, end } of termsAndParts) {
    const trust = forms.get(term);
    if (!trust) continue;
    const isAnotherForm = own && term !== typed;
    spans.push({ start, end, trust: isAnotherForm ? trust * OTHER_FORM_WEIGHT : trust });
  }
  if (spans.length || typed.length <= 3) return spans;
  // Only the index knows where a compound had its soft hyphens.
  const compounds = terms.filter(({ term }) => term.includes(typed));
  return compounds.map(({ start, end }) => ({ start, end, trust: INSIDE_A_WORD_TRUST }));
}

/**
 * The [start, end] ranges to highlight. Places side by side make one, and function words alone make none.
 * @param {string} text
 * @param {Wanted[]} allWanted
 * @returns {[number, number][]}
 */
export function marksIn(text, allWanted) {
  /** @type {{start: number, end: number, isGrammar: boolean}[]} */
  const marks = [];
  for (const { start, end, wanted } of placesIn(text, allWanted)) {
    const last = marks.at(-1);
    if (last && (start <= last.end || text.slice(last.end, start) === " ")) {
      last.end = Math.max(last.end, end);
      last.isGrammar &&= wanted.isGrammar;
    } else {
      marks.push({ start, end, isGrammar: wanted.isGrammar });
    }
  }
  return marks.filter(({ isGrammar }) => !isGrammar).map(({ start, end }) => [start, end]);
}
