// What the box says about an answer.

/**
 * @import {Results} from "./engine.js"
 * @import {Say} from "./options.js"
 */

const MOST_MISSING = 3;

/**
 * @param {Results} answer
 * @param {string} query
 * @param {Say} say
 */
export function statusOf({ total, corrected, missing }, query, say) {
  if (!total) return query && say("nothing", { query });
  const sentences = [];
  if (corrected) sentences.push(say("corrected", { query: corrected }));
  if (missing.length) sentences.push(say("missing", { query: missing.slice(0, MOST_MISSING).join(", ") }));
  sentences.push(say("found", { count: total }));
  return sentences.join(" ");
}
