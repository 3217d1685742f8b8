// The words of a query. search/terms.py does the same to the pages.

const PAIRED =
  "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7a3";
const LETTER = "[\\p{L}\\p{N}]";
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LONGEST = 40;
const STARTS_PAIRED = new RegExp(`^[${PAIRED}]`, "u");

/** Matches a run of a script that is searched by pairs (group 1), or a word (group 2). */
export const TERM = new RegExp(
  `([${PAIRED}]+)|((?:(?![${PAIRED}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+(?!${LETTER})|#(?!${LETTER}))?)`,
  "gu",
);

export const isPaired = (term) => STARTS_PAIRED.test(term);

export function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u200c\u200d]/g, "")
    .normalize("NFC")
    .replace(/[ßæœøłđıς]/g, (letter) => LETTERS[letter]);
}

export function termsOf(text) {
  const terms = [];
  for (const [, run, word] of fold(text).matchAll(TERM)) {
    if (word && [...word].length <= LONGEST) terms.push(word);
    for (let at = 0; run && at < Math.max(run.length - 1, 1); at++) terms.push(run.slice(at, at + 2));
  }
  return terms;
}

export function listKeys(term) {
  const letters = [...term];
  const size = isPaired(term) ? 1 : 2;
  return [`^${letters.slice(0, size).join("")}`, `${letters.slice(-size).join("")}$`];
}

export function shardOf(key, shards) {
  let total = 0x811c9dc5;
  for (const character of key) total = Math.imul(total ^ character.codePointAt(0), 0x01000193);
  return (total >>> 0) % shards;
}

/** Whether one letter added, dropped or changed, or two swapped, turns one word into the other. */
export function oneTypoApart(a, b) {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const rest = (fromA, fromB) => a.slice(at + fromA) === b.slice(at + fromB);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}
