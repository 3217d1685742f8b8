// Measures, shortens and matches text.

const WIDE_CHARACTER =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\u{1f300}-\u{1faff}\u{20000}-\u{3ffff}]/gu;
const ACCENT = /[\u0300-\u036f]/g;
const ELLIPSIS = " …";
const wordBreaker = new Intl.Segmenter(undefined, { granularity: "word" });

/**
 * Returns a text's length in columns, as the audit's rules count it: a wide character counts two.
 * @param {string} text
 */
export function width(text) {
  const wideCharacters = text.match(WIDE_CHARACTER) ?? [];
  return [...text].length + wideCharacters.length;
}

/**
 * Returns the text if it fits in so many columns, or else its first words and an ellipsis.
 * @param {string} text
 * @param {number} columns
 */
export function shortened(text, columns) {
  if (width(text) <= columns) return text;
  let kept = "";
  for (const { segment } of wordBreaker.segment(text)) {
    if (width(kept + segment) > columns - ELLIPSIS.length) break;
    kept += segment;
  }
  // Whole words leave too little where one of them is very long.
  if (width(kept) < columns / 2) kept = [...text].slice(0, columns / 2).join("");
  return kept.trimEnd() + ELLIPSIS;
}

/**
 * Drops letter case and accents, so that "securite" finds "Sécurité".
 * @param {string} text
 */
export function folded(text) {
  return text.normalize("NFKD").replace(ACCENT, "").toLowerCase();
}

/**
 * Writes a number with commas between its thousands.
 * @param {number} number
 */
export function withCommas(number) {
  return number.toLocaleString("en");
}
