// The terms of a text. ../terms.py does the same to the pages.

/**
 * @typedef {object} Term
 * @property {string} term Without case and accents.
 * @property {number} start
 * @property {number} end
 * @property {"word" | "name" | "piece" | "operator"} role A name is words that dots or underscores join. A piece is a
 *   part of a word, as "Tide" is of `HarbourTideGauge`.
 * @property {Term[]} parts
 */

/** The scripts that are searched by pairs of characters. */
const PAIRED =
  "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7a3\uff66-\uff9f";
const STARTS_PAIRED = new RegExp(`^[${PAIRED}]`, "u");
const LETTERS = `(?:(?![${PAIRED}])[\\p{L}\\p{N}\\p{M}\u200c\u200d])+`;
const NAME = `${LETTERS}(?:(?:\\.|_+)${LETTERS})*(?:(?:\\+\\+|#)(?![\\p{L}\\p{N}]))?`;
const TOKEN = new RegExp(`([${PAIRED}]+)|(${NAME})|[-+*/<>=~!@#%^&|?:]{2,}`, "gu");
const HUMP = /(?<=[a-z0-9ß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]|\u0640|\u200c|\u200d/g;
/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LONGEST_TERM = 63;
const FORM_CLASSES = 6;

/** @param {string} term */
export function isPaired(term) {
  return STARTS_PAIRED.test(term);
}

/**
 * A text without case and accents.
 * @param {string} text
 */
function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "");
  return bare.normalize("NFC").replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter]);
}

/**
 * A text's outermost terms.
 * @param {string} text
 * @returns {Term[]}
 */
export function termsIn(text) {
  return [...text.matchAll(TOKEN)].flatMap((found) => {
    const [token, pairedRun, name] = found;
    if (pairedRun) return pairsIn(pairedRun, found.index);
    if (name) return withParts(name, found.index);
    return [termAt(token, found.index, "operator")];
  });
}

/**
 * The terms, each before its parts.
 * @param {Term[]} terms
 * @returns {Term[]}
 */
export function flattened(terms) {
  return terms.flatMap((term) => [term, ...flattened(term.parts)]);
}

/**
 * The terms that phrases are made of.
 * @param {Term[]} terms
 */
export function wordsIn(terms) {
  return flattened(terms).filter(({ role }) => role === "word");
}

/**
 * The same for a text, as plain strings.
 * @param {string} text
 */
export function wordsOf(text) {
  return wordsIn(termsIn(text)).map(({ term }) => term);
}

/**
 * @param {string} spelt
 * @param {number} start
 * @param {Term["role"]} role
 * @param {Term[]} parts
 * @returns {Term}
 */
function termAt(spelt, start, role, parts = []) {
  return { term: fold(spelt), start, end: start + spelt.length, role, parts };
}

/**
 * Each two characters that follow one another. A lone character stands for itself.
 * @param {string} run
 * @param {number} start
 */
function pairsIn(run, start) {
  const whole = run.normalize("NFKC");
  const length = Math.max(whole.length - 1, 1);
  return Array.from({ length }, (_, at) => termAt(whole.slice(at, at + 2), start + at, "word"));
}

/**
 * A name or a word, with its parts inside it. One that is too long gives only its parts.
 * @param {string} name
 * @param {number} start
 * @returns {Term[]}
 */
function withParts(name, start) {
  const joint = [".", "_"].find((character) => name.includes(character)) ?? "";
  const pieces = name.split(joint || HUMP);
  const parts = [];
  let at = start;
  for (const piece of pieces) {
    if (joint && piece) parts.push(...withParts(piece, at));
    else if (pieces.length > 1 && piece.length > 1) parts.push(termAt(piece, at, "piece"));
    at += piece.length + joint.length;
  }
  if ([...name].length > LONGEST_TERM) return joint ? parts : [];
  return [termAt(name, start, joint ? "name" : "word", parts)];
}

/**
 * Tells the forms of one stem apart by their length: train, trains, trained and training get a bit each.
 * @param {string} term
 */
export function formBit(term) {
  return 1 << ([...term].length % FORM_CLASSES);
}

/**
 * The keys under which a term is listed: its start and its end. One typo leaves one of the two intact.
 * @param {string} term
 */
export function listKeys(term) {
  const letters = [...term];
  const size = isPaired(term) ? 1 : 2;
  return [`^${letters.slice(0, size).join("")}`, `${letters.slice(-size).join("")}$`];
}

/**
 * FNV-1a over the code points.
 * @param {string} key
 */
export function hashOf(key) {
  let total = 0x811c9dc5;
  for (const character of key) total = Math.imul(total ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return total >>> 0;
}

/**
 * @param {string} first
 * @param {string} second
 */
export function hashOfTwo(first, second) {
  return Math.imul(Math.imul(hashOf(first), 0x9e3779b1) + hashOf(second), 0x85ebca6b) >>> 0;
}
