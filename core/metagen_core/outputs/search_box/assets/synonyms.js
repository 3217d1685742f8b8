// Adds the site's synonyms and abbreviations to what a query asks for.

import { emptyReading } from "./readings.js";
import { wordsOf } from "./terms.js";

/**
 * @import {Reading} from "./readings.js"
 * @import {Shards} from "./shards.js"
 */

/** What is left of a word's weight once the phrase that it belongs to has a reading. */
const WORD_OF_A_PHRASE_WEIGHT = 0.3;

/**
 * Gives each word its synonyms, and makes a further reading for each phrase that has some. The longest phrase wins.
 * @param {Reading[]} readings In the query's order.
 * @param {Shards} shards
 * @returns {Promise<Reading[]>} The readings of the phrases.
 */
export async function addSynonyms(readings, shards) {
  const phrases = [];
  let at = 0;
  while (at < readings.length) {
    const { typed, synonyms } = await longestMatch(readings.slice(at), shards);
    if (typed.length === 1) typed[0].synonyms = synonyms;
    if (typed.length > 1) phrases.push(phraseOf(typed, synonyms));
    at += Math.max(typed.length, 1);
  }
  return phrases;
}

/**
 * The first few readings, if they spell something that has synonyms.
 * @param {Reading[]} readings
 * @param {Shards} shards
 */
async function longestMatch(readings, shards) {
  /** @type {{typed: Reading[], synonyms: string[][]}} */
  let longest = { typed: [], synonyms: [] };
  for (const [phrase, others] of await shards.synonyms(readings[0].term)) {
    const typed = readingsThatSpell(phrase.split(" "), readings);
    if (typed.length <= longest.typed.length) continue;
    // The site may have the listed form and lack the typed one, as with "bike" and "bikes".
    const isTypedAsListed = typed.map(({ term }) => term).join(" ") === phrase;
    const members = isTypedAsListed ? others : [phrase, ...others];
    longest = { typed, synonyms: members.map((member) => member.split(" ")) };
  }
  return longest;
}

/**
 * The first few readings if they are these words, in any form. Otherwise none.
 * @param {string[]} words
 * @param {Reading[]} readings
 */
function readingsThatSpell(words, readings) {
  let spelt = 0;
  for (const [at, reading] of readings.entries()) {
    const own = wordsOf(reading.term);
    const wanted = words.slice(spelt, spelt + own.length).join(" ");
    const isSame = own.join(" ") === wanted || reading.term === `${wanted}s` || reading.forms.get(wanted) === 1;
    if (reading.isQuoted || !isSame) break;
    spelt += own.length;
    if (spelt === words.length) return readings.slice(0, at + 1);
  }
  return [];
}

/**
 * One reading for several, which then count for less.
 * @param {Reading[]} typed
 * @param {string[][]} synonyms
 * @returns {Reading}
 */
function phraseOf(typed, synonyms) {
  for (const reading of typed) {
    reading.weight *= WORD_OF_A_PHRASE_WEIGHT;
    reading.isExtra = true;
  }
  const words = typed.flatMap(({ term }) => wordsOf(term));
  const span = { ...typed[0], term: words.join(" "), end: typed[typed.length - 1].end, parts: [] };
  return { ...emptyReading(span, typed[0]), weight: 1, synonyms: [words, ...synonyms] };
}
