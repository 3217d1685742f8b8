// The terms of a text. ../terms.py does the same to the pages.

const PAIRED =
  "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7a3\uff66-\uff9f";
const LETTERS = `(?:(?![${PAIRED}])[\\p{L}\\p{N}\\p{M}\u200c\u200d])+`;
const NAME = `${LETTERS}(?:(?:\\.|_+)${LETTERS})*(?:(?:\\+\\+|#)(?![\\p{L}\\p{N}]))?`;
const TOKEN = new RegExp(`([${PAIRED}]+)|(${NAME})|[-+*/<>=~!@#%^&|?:]{2,}`, "gu");
const HUMP = /(?<=[a-z0-9ß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const SPECIAL = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LONGEST = 63;
const STARTS_PAIRED = new RegExp(`^[${PAIRED}]`, "u");

export const isPaired = (term) => STARTS_PAIRED.test(term);

export function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u200c\u200d]/g, "")
    .normalize("NFC")
    .replace(/[ßæœøłđıς]/g, (letter) => SPECIAL[letter]);
}

/** A text's outermost terms: {term, start, end, role, parts}. A role is "word", "name", "piece" or "operator". */
export function termsIn(text) {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, 1: run, 2: name, index }) => {
    if (!run) return name ? withParts(name, index) : [termAt(token, index, "operator")];
    const whole = run.normalize("NFKC");
    return Array.from({ length: Math.max(whole.length - 1, 1) }, (_, at) => termAt(whole.slice(at, at + 2), index + at, "word"));
  });
}

/** Those terms, each before its parts. */
export const flattened = (terms) => terms.flatMap((term) => [term, ...flattened(term.parts)]);

/** The terms that phrases are made of. */
export const wordsIn = (terms) => flattened(terms).filter(({ role }) => role === "word");

function termAt(spelt, start, role, parts = []) {
  return { term: fold(spelt), start, end: start + spelt.length, role, parts };
}

function withParts(name, start) {
  const joint = name.includes(".") ? "." : name.includes("_") ? "_" : "";
  const pieces = name.split(joint || HUMP);
  const parts = [];
  let at = start;
  for (const piece of pieces) {
    if (joint && piece) parts.push(...withParts(piece, at));
    else if (pieces.length > 1 && piece.length > 1) parts.push(termAt(piece, at, "piece"));
    at += piece.length + joint.length;
  }
  if ([...name].length > LONGEST) return joint ? parts : [];
  return [termAt(name, start, joint ? "name" : "word", parts)];
}

export function listKeys(term) {
  const letters = [...term];
  const size = isPaired(term) ? 1 : 2;
  return [`^${letters.slice(0, size).join("")}`, `${letters.slice(-size).join("")}$`];
}

export function hashOf(key) {
  let total = 0x811c9dc5;
  for (const character of key) total = Math.imul(total ^ character.codePointAt(0), 0x01000193);
  return total >>> 0;
}

export const hashOfTwo = (first, second) => Math.imul(Math.imul(hashOf(first), 0x9e3779b1) + hashOf(second), 0x85ebca6b) >>> 0;

/** Whether one letter added, dropped or changed, or two swapped, turns one word into the other. */
export function oneTypoApart(a, b) {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const rest = (fromA, fromB) => a.slice(at + fromA) === b.slice(at + fromB);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}
