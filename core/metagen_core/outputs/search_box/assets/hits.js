// Downloads the text of the best pages, and makes the hits that are shown.

import { passagesOf } from "./excerpt.js";
import { marksIn } from "./marks.js";
import { placesOf } from "./phrases.js";

/**
 * @import {Shown} from "./excerpt.js"
 * @import {Wanted} from "./marks.js"
 * @import {Match} from "./rank.js"
 * @import {About, Part, Parts, Shards} from "./shards.js"
 * @import {Term} from "./terms.js"
 *
 * @typedef {{phrase: Term[], candidates: Parts}} Quotation A quoted phrase, and the parts that may hold it.
 * @typedef {{url: string, heading: string, excerpt: string, marks: Record<string, [number, number][]>}} Spot
 * @typedef {About & Spot & {sections: Spot[]}} Hit
 */

const TOP_HITS = 3;
const PARTS_OF_A_TOP_HIT = 3;

/**
 * The likeliest parts of each of the first pages that have every quotation, and how many pages may follow those.
 * @param {Match[][]} pages
 * @param {number} count
 * @param {Quotation[]} quotations
 * @param {Shards} shards
 */
export async function readFirst(pages, count, quotations, shards) {
  /** @type {Part[][]} */
  const found = [];
  let tried = 0;
  while (found.length < count && tried < pages.length) {
    const batch = pages.slice(tried, tried + count - found.length);
    tried += batch.length;
    const reading = batch.map((copies, at) => {
      const mostParts = found.length + at < TOP_HITS ? PARTS_OF_A_TOP_HIT : 1;
      return readPage(copies, mostParts, quotations, shards);
    });
    found.push(...(await Promise.all(reading)).filter((parts) => parts.length));
  }
  return { found, untried: pages.length - tried };
}

/**
 * The likeliest parts of the first copy that has every quotation. None if no copy has.
 * @param {Match[]} copies
 * @param {number} mostParts
 * @param {Quotation[]} quotations
 * @param {Shards} shards
 */
async function readPage(copies, mostParts, quotations, shards) {
  for (const { number, parts } of copies) {
    const proofs = (await Promise.all(quotations.map((quotation) => partWith(quotation, number, shards)))).flat();
    if (proofs.length < quotations.length) continue;
    const others = quotations[0]?.candidates.get(number) ?? bestFirst(parts);
    const withText = new Set([...proofs, ...others.filter((part) => part > 0)]);
    const chosen = [...withText].slice(0, Math.max(mostParts, proofs.length));
    if (!chosen.length) chosen.push(1);
    chosen.sort((a, b) => a - b);
    return Promise.all(chosen.map((part) => shards.part(number, part)));
  }
  return [];
}

/** @param {Map<number, number>} scores By part. */
function bestFirst(scores) {
  const entries = [...scores].sort(([partA, scoreA], [partB, scoreB]) => scoreB - scoreA || partA - partB);
  return entries.map(([part]) => part);
}

/**
 * The first part of a document whose text has a quotation, as a list of one. Without such a part the list is empty.
 * @param {Quotation} quotation
 * @param {number} number
 * @param {Shards} shards
 */
async function partWith({ phrase, candidates }, number, shards) {
  for (const part of candidates.get(number) ?? []) {
    const { title, description, sections } = await shards.part(number, part);
    const texts = [title, description, ...sections.flatMap(([, heading, text]) => [heading, text])];
    if (texts.some((text) => placesOf(phrase, text).length)) return [Math.max(part, 1)];
  }
  return [];
}

/**
 * @param {Part[]} parts
 * @param {Wanted[]} wanted
 * @returns {Hit}
 */
export function hitOf(parts, wanted) {
  const { sections: _, ...about } = parts[0];

  const spotOf = (/** @type {Shown} */ { anchor, heading, excerpt }) => {
    const address = new URL(`../${about.url}`, import.meta.url);
    address.hash = anchor;
    const marks = { heading: marksIn(heading, wanted), excerpt: marksIn(excerpt, wanted) };
    return { url: address.href, heading, excerpt, marks };
  };

  const { opening, sections } = passagesOf(parts, wanted);
  const spot = spotOf(opening);
  const marks = { ...spot.marks, title: marksIn(about.title, wanted) };
  return { ...about, ...spot, marks, sections: sections.map(spotOf) };
}
