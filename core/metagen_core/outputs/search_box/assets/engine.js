// Answers a query from the shards. docs/search.md describes what it gives.

import { newestFirst, pagesOf } from "./copies.js";
import { marksIn, passagesOf } from "./excerpt.js";
import { candidatesFor, placesOf } from "./phrases.js";
import { understand } from "./query.js";
import { rank } from "./rank.js";
import { Shards } from "./shards.js";
import { termsIn, wordsIn } from "./terms.js";

export const FILTERS = ["section", "tag", "type", "year"];
const MOST_PARTS = 3;
let current;

/** Resolves to the best hits. */
export async function search(query, options) {
  return (await results(query, options)).hits;
}

/** Resolves to {hits, total, corrected, choices}. Rejects if a download fails. */
export async function results(query, { limit = 10, lang = globalThis.document?.documentElement.lang, ...more } = {}) {
  const options = { ...more, limit, lang: lang || globalThis.navigator?.language || "" };
  const attempt = async () => {
    const opening = (current ??= Shards.open());
    try {
      return await answer(String(query), options, await opening);
    } catch (error) {
      if (current === opening) current = undefined;
      throw error;
    }
  };
  if (!termsIn(String(query)).length) return { hits: [], total: 0, corrected: "", choices: {} };
  // A shard may be gone because the site was rebuilt. The second attempt starts from the new manifest.
  return attempt().catch((error) => (error.name === "TimeoutError" ? Promise.reject(error) : attempt()));
}

async function answer(text, options, shards) {
  const wantsFilters = options.choices || FILTERS.some((name) => options[name]);
  const byDate = options.sort === "date";
  const [query, copies, filters, dates] = await Promise.all([
    understand(text, shards), shards.copies(), wantsFilters && shards.filters(), byDate && shards.dates(),
  ]);
  const ranked = await rank(query, shards);
  const candidates = await Promise.all(query.phrases.map((words) => candidatesFor(words, query.readings, shards)));
  const matching = ranked.filter(({ number }) => candidates.every((parts) => parts.has(number)));
  const wantedSets = (name) => {
    const values = [options[name]].flat().map((value) => String(value).toLowerCase());
    return [...filters[name]].filter(([value]) => values.includes(value.toLowerCase())).map(([, numbers]) => numbers);
  };
  const chosen = FILTERS.filter((name) => options[name]).map((name) => [name, wantedSets(name)]);
  const filtered = (but) => matching.filter(({ number }) => chosen.every(([name, sets]) => name === but || sets.some((set) => set.has(number))));
  const bestFirst = pagesOf(filtered(), options.lang, copies);
  const pages = byDate ? newestFirst(bestFirst, dates) : bestFirst;

  // Only its text shows that a page has a phrase, so one more is read, to know whether there are more.
  const wanted = options.limit + (query.phrases.length ? 1 : 0);
  const found = [];
  let tried = 0;
  while (found.length < wanted && tried < pages.length) {
    const batch = pages.slice(tried, (tried += wanted - found.length));
    const read = await Promise.all(batch.map((members, at) => partsOf(members, found.length + at, query, candidates, shards)));
    found.push(...read.filter(Boolean));
  }
  const isAsked = ([{ title }]) => wordsIn(termsIn(title)).map(({ term }) => term).join() === query.words.join();
  const shown = found.slice(0, options.limit);
  if (!byDate) shown.sort((a, b) => isAsked(b) - isAsked(a));
  const choicesOf = (name) => {
    const hits = filtered(name);
    const values = [...filters[name]].filter(([, numbers]) => hits.some(({ number }) => numbers.has(number))).map(([value]) => value);
    return name === "year" ? values.reverse() : values;
  };
  return {
    hits: shown.map((parts) => hitOf(parts, query)),
    total: found.length + Math.max(pages.length - tried, 0),
    corrected: query.corrected,
    choices: Object.fromEntries((options.choices ? FILTERS : []).map((name) => [name, choicesOf(name)])),
  };
}

/** The likeliest parts of the first copy that has every phrase. The best hits are worth more downloads. */
async function partsOf(members, place, { phrases }, candidates, shards) {
  for (const { number, parts } of members) {
    const proofs = await Promise.all(phrases.map((words, at) => partWith(words, number, candidates[at].get(number), shards)));
    if (proofs.includes(undefined)) continue;
    const likeliest = [...parts].filter(([part]) => part).sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([part]) => part);
    const others = phrases.length ? candidates[0].get(number).filter(Boolean) : likeliest;
    const chosen = [...new Set([...proofs, ...others])].slice(0, Math.max(place < 3 ? MOST_PARTS : 1, proofs.length));
    return Promise.all((chosen.length ? chosen : [1]).sort((a, b) => a - b).map((part) => shards.part(number, part)));
  }
}

async function partWith(words, number, parts, shards) {
  for (const part of parts) {
    const { title, description, sections } = await shards.part(number, part);
    const texts = [title, description, ...sections.flatMap(([, heading, text]) => [heading, text])];
    if (texts.some((text) => placesOf(words, text).length)) return part || 1;
  }
}

function hitOf(parts, query) {
  const { url, sections: _, ...about } = parts[0];
  const placed = ({ anchor, heading, excerpt }) => {
    const address = new URL(`../${url}`, import.meta.url);
    address.hash = anchor;
    return { url: address.href, heading, excerpt, marks: { heading: marksIn(heading, query), excerpt: marksIn(excerpt, query) } };
  };
  const { opening, sections } = passagesOf(parts, query);
  const hit = { ...about, ...placed(opening), sections: sections.map(placed) };
  hit.marks.title = marksIn(about.title, query);
  return hit;
}
