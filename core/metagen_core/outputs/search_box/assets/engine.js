// Answers a query from the shards. docs/search.md describes what it gives.

import { boostOf, newestFirst, pagesOf } from "./copies.js";
import { FILTERS, Filters } from "./filters.js";
import { hitOf, readFirst } from "./hits.js";
import { wantedBy } from "./marks.js";
import { candidatesFor } from "./phrases.js";
import { understand } from "./query.js";
import { rank } from "./rank.js";
import { Shards } from "./shards.js";
import { termsIn, wordsOf } from "./terms.js";

/**
 * @import {Hit} from "./hits.js"
 * @import {Query} from "./query.js"
 * @import {Part} from "./shards.js"
 *
 * @typedef {{limit?: number, lang?: string, sort?: string, choices?: boolean, [filter: string]: unknown}} Options
 *
 * @typedef {object} Results
 * @property {Hit[]} hits
 * @property {number} total
 * @property {string} corrected
 * @property {string[]} missing
 * @property {string} suggested
 * @property {Record<string, string[]>} choices
 */

/** @type {Promise<Shards> | undefined} */
let currentBuild;

/** @returns {Results} */
export function noResults() {
  return { hits: [], total: 0, corrected: "", missing: [], suggested: "", choices: {} };
}

/**
 * Resolves to the best hits.
 * @param {string} query
 * @param {Options} [options]
 */
export async function search(query, options) {
  const { hits } = await results(query, options);
  return hits;
}

/**
 * Rejects if a download fails.
 * @param {string} query
 * @param {Options} [options]
 * @returns {Promise<Results>}
 */
export async function results(query, options = {}) {
  const text = String(query);
  if (!termsIn(text).length) return noResults();
  try {
    return await attempt(text, options);
  } catch (error) {
    if (error instanceof DOMException && error.name === "TimeoutError") throw error;
    // A shard may be gone because the site was rebuilt. The second attempt starts from the new manifest.
    return attempt(text, options);
  }
}

/**
 * Answers from the current build, and forgets that build if it fails.
 * @param {string} text
 * @param {Options} options
 */
async function attempt(text, options) {
  currentBuild ??= Shards.open();
  const build = currentBuild;
  try {
    return await answer(text, options, await build);
  } catch (error) {
    if (currentBuild === build) currentBuild = undefined;
    throw error;
  }
}

/**
 * @param {string} text
 * @param {Options} options
 * @param {Shards} shards
 * @returns {Promise<Results>}
 */
async function answer(text, options, shards) {
  const { limit = 10, lang: givenLanguage = globalThis.document?.documentElement.lang } = options;
  const lang = givenLanguage || globalThis.navigator?.language || "";
  const isFiltered = FILTERS.some((name) => options[name]);
  const [query, standing, filterSets, dates] = await Promise.all([
    understand(text, lang, shards),
    shards.standing(),
    isFiltered || options.choices ? shards.filters() : {},
    options.sort === "date" ? shards.dates() : undefined,
  ]);

  const { matches, uses } = await rank(query, shards);
  const quotations = await Promise.all(
    query.phrases.map(async (phrase) => ({ phrase, candidates: await candidatesFor(phrase, uses, shards) })),
  );
  const likely = matches.filter(({ number }) => quotations.every(({ candidates }) => candidates.has(number)));
  const filters = new Filters(filterSets, options);
  const bestFirst = pagesOf(filters.narrowed(likely), lang, standing);
  const pages = dates ? newestFirst(bestFirst, dates) : bestFirst;

  // Only its text shows that a page has a phrase, so one more is read, to know whether there are more.
  const count = quotations.length ? limit + 1 : limit;
  const { found, untried } = await readFirst(pages, count, quotations, shards);
  const shown = found.slice(0, limit);
  const hasBoosts = pages.slice(0, limit).some(([{ number }]) => boostOf(number, standing.boosts) !== 1);
  if (!dates && !hasBoosts) putSameTitleFirst(shown, query);

  const wanted = wantedBy(uses, query.phrases);
  return {
    hits: shown.map((parts) => hitOf(parts, wanted)),
    total: found.length + untried,
    corrected: query.corrected,
    missing: query.missing,
    suggested: query.suggested,
    choices: options.choices ? filters.choices(likely) : {},
  };
}

/**
 * The postings cannot tell the order of a title's words, but the downloaded titles can.
 * @param {Part[][]} pages
 * @param {Query} query
 */
function putSameTitleFirst(pages, query) {
  const isAsked = (/** @type {Part[]} */ [{ title }]) => wordsOf(title).join() === query.words.join();
  pages.sort((a, b) => Number(isAsked(b)) - Number(isAsked(a)));
}
