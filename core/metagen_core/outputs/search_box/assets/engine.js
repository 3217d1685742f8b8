// Answers a query from the shards.

import { bestPassage, marksIn } from "./excerpt.js";
import { rank, readingsOf } from "./rank.js";
import { Shards } from "./shards.js";
import { termsOf } from "./terms.js";

const MOST_TERMS = 48;
let current;

/**
 * Resolves to the best hits: {url, title, description, type, lang, heading, excerpt, marks}. All are plain text.
 * `marks` has the [start, end] ranges of the matches in `title` and in `excerpt`. Rejects if a download fails.
 */
export async function search(query, { limit = 10, lang = globalThis.document?.documentElement.lang } = {}) {
  const language = (lang || globalThis.navigator?.language || "").toLowerCase().split("-")[0];
  const attempt = async () => {
    const opening = (current ??= Shards.open());
    try {
      return await answer(String(query), limit, language, await opening);
    } catch (error) {
      if (current === opening) current = undefined;
      throw error;
    }
  };
  // A shard may be gone because the site was rebuilt. The second attempt starts from the new manifest.
  return termsOf(String(query)).length ? attempt().catch(attempt) : [];
}

async function answer(query, limit, lang, shards) {
  const typed = termsOf(query).slice(0, MOST_TERMS);
  const unfinished = /\s$/.test(query) ? "" : typed.at(-1);
  const readings = await Promise.all([...new Set(typed)].map((term) => readingsOf(term, term === unfinished, shards)));
  const ranked = (await rank(readings, lang, shards)).slice(0, limit);
  const parts = await Promise.all(ranked.map((hit) => shards.part(hit.number, likeliestPart(hit))));
  const order = (at) => 2 * ranked[at].native + (termsOf(parts[at].title).join() === typed.join());
  return [...parts.keys()].sort((a, b) => order(b) - order(a)).map((at) => hitOf(parts[at], readings));
}

function likeliestPart({ parts }) {
  return [...parts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0][0];
}

function hitOf(part, readings) {
  const { type, lang, title, description } = part;
  const { anchor, heading, text: excerpt } = bestPassage(part, readings);
  const url = new URL(`../${part.url}`, import.meta.url);
  url.hash = anchor;
  const marks = { title: marksIn(title, readings), excerpt: marksIn(excerpt, readings) };
  return { url: url.href, title, description, type, lang, heading, excerpt, marks };
}
