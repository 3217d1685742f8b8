// Works out what a query asks for.

import { primary } from "./copies.js";
import { emptyReading, isFound, lookUp } from "./readings.js";
import { addSynonyms } from "./synonyms.js";
import { isPaired, termsIn, wordsIn, wordsOf } from "./terms.js";
import { forgive } from "./typos.js";

/**
 * @import {Reading} from "./readings.js"
 * @import {Shards} from "./shards.js"
 * @import {Term} from "./terms.js"
 *
 * @typedef {object} Query
 * @property {Reading[]} readings One for each distinct term.
 * @property {{readings: Reading[], words: string[]}[]} pairs Each two readings that stand together.
 * @property {Term[][]} phrases The words of each quotation.
 * @property {string[]} words All the words in order, with the typos corrected.
 * @property {string} corrected The query without its typos, if it has any.
 * @property {string[]} missing The words that the site lacks, as they are typed.
 * @property {string} suggested The query with the site's nearest words in place of those, if there are any.
 */

const LONGEST_QUERY = 1000;
const MOST_TERMS = 48;
/** Of `schema` in `schema.columns`. */
const QUALIFIER_WEIGHT = 0.3;
const QUOTED = /["“„«「]([^"“”„«»「」]*)["“”»」]/g;
/** Opens the stem under which a function word is listed in full. Its plain stem has only its uses in titles. */
const LITERAL = /^=[\p{L}\p{N}]/u;

/**
 * @param {string} typed
 * @param {string} lang The visitor's.
 * @param {Shards} shards
 * @returns {Promise<Query>}
 */
export async function understand(typed, lang, shards) {
  const text = typed.slice(0, LONGEST_QUERY).normalize("NFC");
  const terms = termsOf(text);
  const quotations = [...text.matchAll(QUOTED)].map(({ 0: quotation, index }) =>
    terms.filter(({ start }) => start >= index && start < index + quotation.length),
  );

  const inOrder = [];
  const wholeNames = [];
  const reader = new Reader(text, terms, quotations.flat(), primary(lang) === "en", shards);
  for (const { words, name } of await Promise.all(terms.map((term) => reader.read(term)))) {
    inOrder.push(...words);
    if (name) wholeNames.push(name);
  }
  chooseSenses(inOrder);
  const phrasesWithSynonyms = await addSynonyms(inOrder, shards);
  const suggestions = await forgiveTypos(inOrder, shards);
  chooseSenses(inOrder.filter(({ own }) => !own));

  const byTerm = new Map([...inOrder, ...wholeNames, ...phrasesWithSynonyms].map((one) => [one.term, one]));
  const typos = inOrder.filter(({ meant }) => meant);
  const corrected = replaced(text, inOrder, ({ meant }) => meant);
  const suggested = replaced(text, inOrder, (reading) => reading.meant ?? suggestions.get(reading));
  const missing = [...byTerm.values()].filter(isMissing).map(({ start, end }) => text.slice(start, end));
  return {
    readings: [...byTerm.values()],
    pairs: pairsAmong(inOrder.map((reading) => byTerm.get(reading.term) ?? reading)),
    phrases: quotations.map(wordsIn).filter((words) => words.length),
    words: wordsOf(corrected).slice(0, MOST_TERMS),
    corrected: typos.length ? corrected : "",
    missing,
    suggested: suggested === corrected ? "" : suggested,
  };
}

/**
 * The terms that are searched for. The dashes of `--help` are no operator.
 * @param {string} text
 */
function termsOf(text) {
  const standsAlone = (/** @type {Term} */ { start, end }) => !/\w/.test((text[start - 1] ?? "") + (text[end] ?? ""));
  const terms = termsIn(text).filter((term) => term.role !== "operator" || standsAlone(term));
  return terms.slice(0, MOST_TERMS);
}

/** Looks up the terms of one query. */
class Reader {
  #text;
  #last;
  #quoted;
  #isEnglish;
  #shards;

  /**
   * @param {string} text
   * @param {Term[]} terms
   * @param {Term[]} quoted
   * @param {boolean} isEnglish
   * @param {Shards} shards
   */
  constructor(text, terms, quoted, isEnglish, shards) {
    this.#text = text;
    this.#last = terms[terms.length - 1];
    this.#quoted = quoted;
    this.#isEnglish = isEnglish;
    this.#shards = shards;
  }

  /**
   * The reading of a term, or those of its parts if the site lacks it. A dotted name gives both, since an example may
   * spell out `schema.columns` where the page about it only says "columns".
   * @param {Term} term
   * @returns {Promise<{words: Reading[], name?: Reading}>}
   */
  async read(term) {
    const reading = await this.#lookUp(term);
    const isDotted = /\.\p{L}/u.test(term.term) && !reading.isQuoted;
    if (!term.parts.length || (reading.stems.size && !isDotted)) return { words: [reading] };
    const parts = await Promise.all(term.parts.map((part) => this.read(part)));
    const words = parts.flatMap((part) => part.words);
    if (!reading.stems.size) return { words };
    if (reading.meant) return { words: [reading] };
    reading.isExtra = true;
    for (const qualifier of parts.slice(0, -1).flatMap((part) => part.words)) {
      qualifier.isExtra = true;
      qualifier.weight *= QUALIFIER_WEIGHT;
    }
    return { words, name: reading };
  }

  /** @param {Term} term */
  async #lookUp(term) {
    const isQuoted = this.#quoted.some(({ start, end }) => term.start >= start && term.end <= end);
    const isInCapitals = /^\p{Lu}{2,}$/u.test(this.#text.slice(term.start, term.end));
    const isLast = term.start >= this.#last.start && term.end === this.#last.end;
    const reading = emptyReading(term, { isQuoted, isInCapitals, isEnglish: this.#isEnglish });
    await lookUp(reading, isLast && !isQuoted && !/\s$/.test(this.#text), this.#shards);
    // A name with a typo is corrected as a whole, before its parts take its place.
    if (!reading.stems.size && term.parts.length && !isQuoted) await forgive(reading, [], this.#shards);
    return reading;
  }
}

/**
 * A function word is looked for everywhere if it is meant as itself, as `WHERE` is. Otherwise only in titles.
 * @param {Reading[]} readings
 */
function chooseSenses(readings) {
  const literalStems = (/** @type {Reading} */ { stems }) => [...stems.keys()].filter((stem) => LITERAL.test(stem));
  const hasOnlyGrammar = readings.every((reading) => !reading.stems.size || literalStems(reading).length);
  for (const reading of readings) {
    const isMeantAsItself = hasOnlyGrammar || reading.isInCapitals;
    for (const literal of literalStems(reading)) {
      const plain = literal.slice(1);
      const isWanted = isMeantAsItself && plain === (reading.meant ?? reading.term);
      reading.stems.delete(isWanted ? plain : literal);
      const isLikeliest = reading.stems.get(plain) === Math.max(...reading.stems.values());
      reading.isGrammar ||= !isMeantAsItself && isLikeliest;
    }
  }
}

/**
 * Corrects the typos, and gives a suggestion for each other word that the site lacks.
 * @param {Reading[]} readings
 * @param {Shards} shards
 */
async function forgiveTypos(readings, shards) {
  const suggestions = readings.map((reading, at) => {
    if (isFound(reading) || reading.isQuoted || reading.isExtra) return undefined;
    return forgive(reading, [readings[at - 1], readings[at + 1]], shards);
  });
  return new Map((await Promise.all(suggestions)).map((word, at) => [readings[at], word]));
}

/**
 * A pair of characters may straddle two words, so it is never called missing.
 * @param {Reading} reading
 */
function isMissing(reading) {
  return !isFound(reading) && !reading.isExtra && !isPaired(reading.term);
}

/**
 * A text with other words in place of some of its readings.
 * @param {string} text
 * @param {Reading[]} readings
 * @param {(reading: Reading) => string | undefined} replacementOf
 */
function replaced(text, readings, replacementOf) {
  let result = text;
  for (const reading of [...readings].reverse()) {
    const replacement = replacementOf(reading);
    if (replacement) result = result.slice(0, reading.start) + replacement + result.slice(reading.end);
  }
  return result.trim();
}

/**
 * Each two words that follow one another, unless both are function words.
 * @param {Reading[]} readings
 */
function pairsAmong(readings) {
  const isWord = (/** @type {Reading} */ { stems, role, term }) => stems.size && role !== "operator" && !isPaired(term);
  const pairs = [];
  for (const [at, second] of readings.slice(1).entries()) {
    const first = readings[at];
    if (!isWord(first) || !isWord(second) || (first.isGrammar && second.isGrammar)) continue;
    const [firstWord] = wordsOf(first.meant ?? first.term).slice(-1);
    const [secondWord] = wordsOf(second.meant ?? second.term);
    pairs.push({ readings: [first, second], words: [firstWord, secondWord] });
  }
  return pairs;
}
