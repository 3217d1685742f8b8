// Decides what becomes of a word that the site lacks. A typo is corrected, and a good word is never replaced.

import { commonest, trust, tryOtherEndings } from "./readings.js";
import { isPaired, listKeys } from "./terms.js";

/**
 * @import {Reading} from "./readings.js"
 * @import {Shards, Word} from "./shards.js"
 */

const TYPO_TRUST = 0.8;
const MOST_CORRECTIONS = 4;
const SHORTEST_WORD = 4;
/** A shorter word is one letter away from too many real words and names. */
const SHORTEST_SURE_WORD = 7;
/** For English the real words are known, so only names are left to mistake. */
const SHORTEST_SURE_ENGLISH_WORD = 5;

/**
 * Corrects a reading where that is safe. Otherwise it gives the word that the visitor may have meant, if any.
 * @param {Reading} reading
 * @param {(Reading | undefined)[]} beside The readings before and after it.
 * @param {Shards} shards
 * @returns {Promise<string | undefined>}
 */
export async function forgive(reading, beside, shards) {
  const { term } = reading;
  if (term.length < SHORTEST_WORD || isPaired(term) || !/\p{L}{2}/u.test(term)) return;
  const known = await wordsLike(term, shards);
  const near = commonest(
    known.filter(({ form }) => isOneTypoApart(form, term)),
    MOST_CORRECTIONS,
  );
  const corrections = await safeAmong(near, reading, beside, shards);
  if (corrections.length) {
    reading.meant = corrections[0].form;
    trust(reading, corrections, TYPO_TRUST, known);
  } else if (!reading.parts.length) {
    await tryOtherEndings(reading, shards);
  }
  return reading.stems.size ? undefined : near[0]?.form;
}

/**
 * The site's words that start or end as a term does, each once.
 * @param {string} term
 * @param {Shards} shards
 */
async function wordsLike(term, shards) {
  const keys = listKeys(term);
  // Swapping the middle letters of so short a word spoils both its start and its end.
  if (term.length === SHORTEST_WORD) keys.push(`^${term[0]}${term[2]}`);
  const lists = await Promise.all(keys.map((key) => shards.words(key)));
  return [...new Map(lists.flat().map((word) => [word.form, word])).values()];
}

/**
 * The words that may replace a term unasked: those that fit the query, or else those for which it is an evident slip.
 * @param {Word[]} near
 * @param {Reading} reading
 * @param {(Reading | undefined)[]} beside
 * @param {Shards} shards
 */
async function safeAmong(near, reading, beside, shards) {
  const { term, isEnglish } = reading;
  if (!near.length || (await shards.isEnglish(term))) return [];
  const fits = await Promise.all(near.map(({ form }) => standsBeside(form, beside, shards)));
  if (fits.includes(true)) return near.filter((_, at) => fits[at]);
  if (term.length >= SHORTEST_SURE_WORD) return near;
  const isLongEnough = isEnglish && term.length >= SHORTEST_SURE_ENGLISH_WORD;
  return near.filter(({ form }) => isSlipOfTheFingers(term, form) || (isLongEnough && form[0] === term[0]));
}

/**
 * Whether some page has a word next to one of its neighbours in the query.
 * @param {string} word
 * @param {(Reading | undefined)[]} beside
 * @param {Shards} shards
 */
async function standsBeside(word, [before, after], shards) {
  const pairs = [];
  if (before?.own && !before.isGrammar) pairs.push([before.term, word]);
  if (after?.own && !after.isGrammar) pairs.push([word, after.term]);
  const places = await Promise.all(pairs.map(([first, second]) => shards.neighbours(first, second)));
  return places.some(({ size }) => size > 0);
}

/**
 * Whether two words that are one typo apart differ only by a swap or a doubled letter. That seldom makes a real word.
 * @param {string} typed
 * @param {string} word
 */
function isSlipOfTheFingers(typed, word) {
  const lettersOf = (/** @type {string} */ text) => [...text].sort().join("");
  const undoubled = (/** @type {string} */ text) => text.replace(/(.)\1+/gu, "$1");
  return lettersOf(typed) === lettersOf(word) || undoubled(typed) === undoubled(word);
}

/**
 * Whether one letter added, dropped or changed, or two swapped, turns one word into the other.
 * @param {string} a
 * @param {string} b
 */
function isOneTypoApart(a, b) {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const restOfA = a.slice(same);
  const restOfB = b.slice(same);
  const isChanged = restOfA.slice(1) === restOfB.slice(1);
  const isAddedOrDropped = restOfA.slice(1) === restOfB || restOfA === restOfB.slice(1);
  const isSwapped = `${restOfA[1]}${restOfA[0]}${restOfA.slice(2)}` === restOfB;
  return isChanged || isAddedOrDropped || isSwapped;
}
