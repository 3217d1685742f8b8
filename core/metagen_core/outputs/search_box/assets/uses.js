// Finds the documents that use what one reading stands for, and how strongly each does.

import { partsWithPairs } from "./phrases.js";
import { formBit, listKeys } from "./terms.js";

/**
 * @import {Reading} from "./readings.js"
 * @import {Posting, Shards} from "./shards.js"
 *
 * @typedef {object} Use A reading in one document.
 * @property {number} value From 0 to 1.
 * @property {number} titleTrust How surely the title has it, from 0 to 1.
 * @property {number} titleShare How much of the title it is.
 * @property {Map<number, number>} parts Its value in each part.
 *
 * @typedef {object} Uses
 * @property {Map<number, Use>} documents
 * @property {number} rarity What a value is multiplied by: BM25's inverse document frequency.
 */

/** The amount that ../postings.py stores as half the greatest impact. */
const HALF_IMPACT_AMOUNT = 3.5;
/** The amount at which a word has half its greatest value: BM25's k1. */
const SATURATION = 6;
const SYNONYM_TRUST = 0.85;
const PLURAL_TRUST = 0.95;
/** The trust in another form of the typed word, as "training" is of "train". */
const OTHER_FORM_TRUST = 0.8;
/** In English an ending often makes another word. That shows most where the query is a bare stem or an acronym. */
const OTHER_FORM_OF_A_BARE_STEM_TRUST = 0.15;
const LONGEST_ACRONYM = 5;

/**
 * @param {Reading} reading
 * @param {boolean} isAlone Whether it is the whole query.
 * @param {Shards} shards
 * @returns {Promise<Uses>}
 */
export async function usesOf(reading, isAlone, shards) {
  const bestTrust = Math.max(...reading.stems.values(), 0);
  const ofStems = [...reading.stems].map(async ([stem, trust]) => {
    const isTyped = reading.own?.stems.includes(stem);
    const trustInForms = isTyped ? trustByForms(reading, isAlone) : () => 1;
    return { trust, size: reading.size, postings: await shards.postings(stem), trustInForms };
  });
  const ofSynonyms = reading.synonyms.map(async (words) => {
    const trust = words.join(" ") === reading.term ? 1 : SYNONYM_TRUST;
    return { trust, size: words.length, postings: await postingsOfPhrase(words, shards), trustInForms: () => 1 };
  });
  const senses = await Promise.all([...ofStems, ...ofSynonyms]);

  /** @type {Map<number, Use>} */
  const documents = new Map();
  let count = reading.isGrammar ? shards.documents / 2 : 1;
  for (const { trust, size, postings, trustInForms } of senses) {
    if (trust >= bestTrust) count = Math.max(count, documentsAmong(postings));
    for (const [number, inDocument] of byDocument(postings)) {
      const use = useOf(inDocument, size, trustInForms);
      use.value *= trust;
      use.titleTrust *= trust / (bestTrust || trust);
      if (use.value > (documents.get(number)?.value ?? 0)) documents.set(number, use);
    }
  }
  const rarity = Math.log(1 + (shards.documents - count + 0.5) / (count + 0.5));
  return { documents, rarity: senses.length ? reading.weight * rarity : 0 };
}

/**
 * Gives the function that says how well the forms in a posting match the typed one.
 * @param {Reading} reading
 * @param {boolean} isAlone
 * @returns {(forms: number) => number}
 */
function trustByForms({ term, forms: known, own, isInCapitals, isEnglish }, isAlone) {
  const isLoneStem = isAlone && own?.stems.includes(term);
  const isAcronym = isInCapitals && term.length <= LONGEST_ACRONYM;
  const otherTrust = isEnglish && (isLoneStem || isAcronym) ? OTHER_FORM_OF_A_BARE_STEM_TRUST : OTHER_FORM_TRUST;
  let pluralBits = 0;
  for (const form of known.keys()) {
    if (form === `${term}s` || term === `${form}s`) pluralBits |= formBit(form);
  }
  return (forms) => {
    if (forms & formBit(term)) return 1;
    return forms & pluralBits ? PLURAL_TRUST : otherTrust;
  };
}

/**
 * @param {Posting[]} postings Those of one document.
 * @param {number} size How many words they stand for.
 * @param {(forms: number) => number} trustInForms
 * @returns {Use}
 */
function useOf(postings, size, trustInForms) {
  const use = { value: 0, titleTrust: 0, titleShare: 0, parts: new Map() };
  let amount = 0;
  let trustedAmount = 0;
  for (const { impact, forms, titleTerms, part } of postings) {
    const inPart = amountOf(impact);
    const trust = trustInForms(forms);
    amount += inPart;
    trustedAmount += trust * inPart;
    use.parts.set(part, trust * saturated(inPart));
    if (titleTerms) {
      use.titleTrust = trust;
      use.titleShare = size / titleTerms;
    }
  }
  use.value = saturated(amount) * (trustedAmount / amount);
  return use;
}

/**
 * The postings that a phrase would have: where its words stand together, it is as strong as the weakest of them.
 * @param {string[]} words
 * @param {Shards} shards
 * @returns {Promise<Posting[]>}
 */
async function postingsOfPhrase(words, shards) {
  const lists = await Promise.all(words.map((word) => postingsOfWord(word, shards)));
  const [first = [], ...others] = lists.filter((list) => list !== undefined);
  if (words.length === 1) return first;
  const pairs = words.slice(1).map((word, at) => [words[at], word]);
  const together = await partsWithPairs(pairs, shards);
  const otherLists = others.map(byDocument);
  const postings = [];
  for (const posting of first.filter(({ number, part }) => together.get(number)?.includes(part))) {
    const beside = otherLists.map((list) => list.get(posting.number)?.find(({ part }) => part === posting.part));
    const impact = Math.min(posting.impact, ...beside.map((other) => other?.impact ?? 0));
    const isInTitle = beside.every((other) => other?.titleTerms);
    postings.push({ ...posting, impact, titleTerms: isInTitle ? posting.titleTerms : 0 });
  }
  return postings;
}

/**
 * A function word has none that would tell anything.
 * @param {string} word
 * @param {Shards} shards
 */
async function postingsOfWord(word, shards) {
  const entry = (await shards.words(listKeys(word)[0])).find(({ form }) => form === word);
  if (!entry) return [];
  return entry.stems.includes(`=${word}`) ? undefined : shards.postings(entry.stems[0]);
}

/** @param {Posting[]} postings */
function byDocument(postings) {
  /** @type {Map<number, Posting[]>} */
  const found = new Map();
  for (const posting of postings) {
    const ofDocument = found.get(posting.number) ?? [];
    ofDocument.push(posting);
    found.set(posting.number, ofDocument);
  }
  return found;
}

/**
 * How many documents use a stem for more than grammar.
 * @param {Posting[]} postings
 */
function documentsAmong(postings) {
  return new Set(postings.filter(({ impact }) => impact).map(({ number }) => number)).size;
}

/**
 * The amount that an impact stands for. Those of a document's parts can be added up.
 * @param {number} impact
 */
function amountOf(impact) {
  return (HALF_IMPACT_AMOUNT * (impact || 0.05)) / (63 - Math.min(impact, 62));
}

/**
 * From 0 to 1. Each further use of a word adds less.
 * @param {number} amount
 */
function saturated(amount) {
  return amount / (amount + SATURATION);
}
