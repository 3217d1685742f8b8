// Finds a phrase: first the parts that may have it, then the place in a text.

import { isPaired, termsIn, wordsIn } from "./terms.js";

/**
 * @import {UsesByReading} from "./rank.js"
 * @import {Parts, Shards} from "./shards.js"
 * @import {Term} from "./terms.js"
 */

/**
 * The parts that may hold a quoted phrase.
 * @param {Term[]} phrase
 * @param {UsesByReading} uses
 * @param {Shards} shards
 * @returns {Promise<Parts>}
 */
export async function candidatesFor(phrase, uses, shards) {
  const words = phrase.map(({ term }) => term);
  // A lone character is half of a pair in the text, and so has no neighbours of its own.
  const isWhole = (/** @type {string} */ word) => !isPaired(word) || word.length > 1;
  const pairs = words.slice(1).map((word, at) => [words[at], word]);
  const wholePairs = pairs.filter((pair) => pair.every(isWhole));
  if (wholePairs.length) return partsWithPairs(wholePairs, shards);

  const ofItsWords = [...uses].filter(([{ isQuoted, term }]) => isQuoted && words.includes(term));
  const [rarest] = ofItsWords.map(([, itsUses]) => itsUses).sort((a, b) => b.rarity - a.rarity);
  const documents = [...(rarest?.documents ?? [])];
  return new Map(documents.map(([number, { parts }]) => [number, [...parts.keys()]]));
}

/**
 * The parts in which every one of some pairs of words seems to stand.
 * @param {string[][]} pairs
 * @param {Shards} shards
 * @returns {Promise<Parts>}
 */
export async function partsWithPairs(pairs, shards) {
  const lists = await Promise.all(pairs.map(([first, second]) => shards.neighbours(first, second)));
  return partsInAll(lists);
}

/**
 * @param {Parts[]} lists
 * @returns {Parts}
 */
export function partsInAll(lists) {
  const found = new Map();
  for (const [number, parts] of lists[0]) {
    const withAll = parts.filter((part) => lists.every((list) => list.get(number)?.includes(part)));
    if (withAll.length) found.set(number, withAll);
  }
  return found;
}

/**
 * The start and end of each place where a line of a text has the phrase.
 * @param {Term[]} phrase
 * @param {string} text
 * @param {Term[]} terms Those of the text.
 */
export function placesOf(phrase, text, terms = termsIn(text)) {
  const wanted = withSingleCharacters(phrase);
  const words = withSingleCharacters(wordsIn(terms));
  const places = [];
  for (const [at, { start }] of words.entries()) {
    if (!wanted.every(({ term }, step) => words[at + step]?.term === term)) continue;
    const { end } = words[at + wanted.length - 1];
    if (!text.slice(start, end).includes("\n")) places.push({ start, end });
  }
  return places;
}

/**
 * The words, with single characters in place of overlapping pairs.
 * @param {Term[]} words
 * @returns {Term[]}
 */
function withSingleCharacters(words) {
  const byStart = new Map();
  for (const word of words) {
    if (!isPaired(word.term)) {
      byStart.set(word.start, word);
      continue;
    }
    for (const [at, term] of [...word.term].entries()) {
      const start = word.start + at;
      byStart.set(start, { ...word, term, start, end: start + 1 });
    }
  }
  return [...byStart.values()];
}
