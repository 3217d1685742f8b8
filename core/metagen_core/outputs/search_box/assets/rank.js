// From a query's readings to documents with scores. The weights of fields are already in the postings.

import { partsInAll } from "./phrases.js";
import { isFound } from "./readings.js";
import { usesOf } from "./uses.js";

/**
 * @import {Query} from "./query.js"
 * @import {Reading} from "./readings.js"
 * @import {Shards} from "./shards.js"
 * @import {Uses} from "./uses.js"
 *
 * @typedef {object} Match A document that has something of the query.
 * @property {number} number
 * @property {number} score
 * @property {number} terms How many of the query's words it has, apart from function words.
 * @property {Map<number, number>} parts Each part's own score.
 *
 * @typedef {Map<Reading, Uses>} UsesByReading
 */

/** What two words gain by standing together as they do in the query. */
const PAIR_BONUS = 0.25;
/** The same in a document that has all of a long query in one run, as it would have a pasted error message. */
const PAIR_IN_WHOLE_QUERY_BONUS = 0.6;
const FEWEST_PAIRS_OF_A_SENTENCE = 3;
const SIMILAR_TITLE_BONUS = 0.15;
const SAME_TITLE_BONUS = 0.6;

/**
 * @param {Query} query
 * @param {Shards} shards
 * @returns {Promise<{matches: Match[], uses: UsesByReading}>}
 */
export async function rank({ readings, pairs }, shards) {
  const isAlone = readings.length === 1;
  const [usesInOrder, placesOfPairs] = await Promise.all([
    Promise.all(readings.map((reading) => usesOf(reading, isAlone, shards))),
    Promise.all(pairs.map(({ words: [first, second] }) => shards.neighbours(first, second))),
  ]);
  const uses = new Map(readings.map((reading, at) => [reading, usesInOrder[at]]));
  const matches = matchesOf(uses);

  const placesOfWholeQuery = pairs.length >= FEWEST_PAIRS_OF_A_SENTENCE ? partsInAll(placesOfPairs) : new Map();
  for (const [at, places] of placesOfPairs.entries()) {
    const rarity = Math.min(...pairs[at].readings.map((reading) => uses.get(reading)?.rarity ?? 0));
    for (const [number, parts] of places) {
      const match = matches.get(number);
      if (!match) continue;
      match.score += rarity * (placesOfWholeQuery.has(number) ? PAIR_IN_WHOLE_QUERY_BONUS : PAIR_BONUS);
      for (const part of parts) addTo(match.parts, part, rarity);
    }
  }

  const asked = [...uses].filter(([reading]) => isFound(reading) && !reading.isExtra);
  const askedUses = asked.map(([, itsUses]) => itsUses);
  for (const match of matches.values()) match.score += titleBonus(match.number, askedUses);

  const needsAWord = asked.some(([{ isGrammar }]) => !isGrammar);
  return { matches: [...matches.values()].filter(({ terms }) => terms || !needsAWord), uses };
}

/**
 * Adds up the readings' values in each document.
 * @param {UsesByReading} uses
 */
function matchesOf(uses) {
  /** @type {Map<number, Match>} */
  const matches = new Map();
  for (const [reading, { documents, rarity }] of uses) {
    for (const [number, { value, parts }] of documents) {
      const match = matches.get(number) ?? { number, score: 0, terms: 0, parts: new Map() };
      match.score += value * rarity;
      if (!reading.isGrammar) match.terms += 1;
      for (const [part, valueInPart] of parts) addTo(match.parts, part, rarity * (1 + valueInPart));
      matches.set(number, match);
    }
  }
  return matches;
}

/**
 * A query that is a page's whole title, and nothing more, asks for that page.
 * @param {number} number
 * @param {Uses[]} asked
 */
function titleBonus(number, asked) {
  let fullScore = 0;
  let shareOfQuery = 0;
  let shareOfTitle = 0;
  for (const { documents, rarity } of asked) {
    const use = documents.get(number);
    fullScore += rarity;
    shareOfQuery += (use?.titleTrust ?? 0) / asked.length;
    shareOfTitle += use?.titleShare ?? 0;
  }
  const likeness = shareOfQuery * Math.min(shareOfTitle, 1);
  return fullScore * (SIMILAR_TITLE_BONUS * likeness + SAME_TITLE_BONUS * likeness ** 6);
}

/**
 * @param {Map<number, number>} sums
 * @param {number} key
 * @param {number} amount
 */
function addTo(sums, key, amount) {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
