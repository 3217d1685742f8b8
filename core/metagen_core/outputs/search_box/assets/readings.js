// Finds the words of the site that one term of a query may stand for.

import { isPaired, listKeys, wordsIn } from "./terms.js";

/**
 * @import {Shards, Word} from "./shards.js"
 * @import {Term} from "./terms.js"
 *
 * @typedef {object} Sense What the search makes of a term.
 * @property {Map<string, number>} stems Those that it may stand for, each with the trust in it, from 0 to 1.
 * @property {Map<string, number>} forms The written forms of those stems, each with the same trust.
 * @property {Word} [own] The site's entry for the term just as it is typed.
 * @property {string} [meant] The word for which it is taken to be a typo.
 * @property {string[][]} synonyms Other phrases that count for it, as lists of words.
 * @property {number} weight
 * @property {number} size How many words it has.
 * @property {boolean} isQuoted
 * @property {boolean} isInCapitals
 * @property {boolean} isEnglish Whether the visitor searches in English.
 * @property {boolean} [isGrammar] It is a word such as "the", and is looked for only in titles.
 * @property {boolean} [isExtra] Another reading covers the same words, so a title need not match this one.
 *
 * @typedef {Term & Sense} Reading
 */

const COMPLETION_TRUST = 0.8;
const LONGER_WORD_TRUST = 0.3;
const OTHER_ENDING_TRUST = 0.8;
const MOST_COMPLETIONS = 6;
const SHORT_STEM = 3;
const LONGEST_ENDING = 6;
const MOST_PAIRS_OF_A_CHARACTER = 30;
/** Each character is in two pairs, and many a pair straddles two words. */
const PAIR_WEIGHT = 0.4;

/**
 * A reading that stands for nothing yet.
 * @param {Term} typed
 * @param {{isQuoted: boolean, isInCapitals: boolean, isEnglish: boolean}} manner
 * @returns {Reading}
 */
export function emptyReading(typed, { isQuoted, isInCapitals, isEnglish }) {
  const size = Math.max(wordsIn([typed]).length, 1);
  const weight = isPaired(typed.term) ? PAIR_WEIGHT : 1;
  const manner = { isQuoted, isInCapitals, isEnglish };
  return { ...typed, ...manner, stems: new Map(), forms: new Map(), synonyms: [], weight, size };
}

/**
 * Lets a reading stand for the word as it is typed and, if the visitor may still be typing, for longer ones.
 * @param {Reading} reading
 * @param {boolean} isUnfinished
 * @param {Shards} shards
 */
export async function lookUp(reading, isUnfinished, shards) {
  const { term } = reading;
  const [start, end] = listKeys(term);
  const words = await shards.words(start);
  reading.own = words.find(({ form }) => form === term);
  if (reading.own) trust(reading, [reading.own], 1, words);

  if (isPaired(term)) {
    if (term.length > 1) return;
    const pairs = [...words, ...(await shards.words(end))];
    trust(reading, commonest(pairs, MOST_PAIRS_OF_A_CHARACTER), COMPLETION_TRUST, []);
  } else if (isUnfinished && term.length > 1) {
    const longer = words.filter(({ form }) => form !== term && form.startsWith(term));
    if (!reading.own) trust(reading, commonest(longer, MOST_COMPLETIONS), COMPLETION_TRUST, words);
    else if (reading.role !== "operator") trust(reading, commonest(longer, 2), LONGER_WORD_TRUST, words);
  }
}

/**
 * Lets a reading stand for a word with another ending: "configuring" on a site that only says "configure".
 * @param {Reading} reading
 * @param {Shards} shards
 */
export async function tryOtherEndings(reading, shards) {
  const { term } = reading;
  const words = await shards.words(listKeys(term)[0]);
  const related = words.filter(({ stems }) => stems.some((stem) => isStemOf(term, stem)));
  trust(reading, commonest(related, 2), OTHER_ENDING_TRUST, words);
}

/**
 * Whether a term seems to be a stem with an ending. The shorter the stem, the likelier it only begins another word.
 * @param {string} term
 * @param {string} stem
 */
function isStemOf(term, stem) {
  if (!term.startsWith(stem)) return false;
  const ending = term.slice(stem.length);
  if (stem.length <= SHORT_STEM) return stem.length === SHORT_STEM && ["s", "ed", "ing"].includes(ending);
  return ending.length <= Math.min(stem.length, LONGEST_ENDING);
}

/**
 * Lets a reading stand for the stems of some words.
 * @param {Reading} reading
 * @param {Word[]} chosen
 * @param {number} amount
 * @param {Word[]} known The words among which the other forms of those stems are.
 */
export function trust(reading, chosen, amount, known) {
  const stems = new Set(chosen.flatMap((word) => word.stems));
  for (const stem of stems) {
    reading.stems.set(stem, Math.max(amount, reading.stems.get(stem) ?? 0));
  }
  for (const word of known) {
    if (!word.stems.some((stem) => stems.has(stem))) continue;
    reading.forms.set(word.form, Math.max(amount, reading.forms.get(word.form) ?? 0));
  }
}

/**
 * @param {Word[]} words
 * @param {number} most
 */
export function commonest(words, most) {
  return [...words].sort((a, b) => b.count - a.count).slice(0, most);
}

/**
 * Whether the site has anything that a reading stands for.
 * @param {Reading} reading
 */
export function isFound({ stems, synonyms }) {
  return stems.size > 0 || synonyms.length > 0;
}
