// Making elements, and measuring, cutting and matching text.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const WIDE = /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\u{1f300}-\u{1faff}\u{20000}-\u{3ffff}]/gu;
const wordBreaker = new Intl.Segmenter(undefined, { granularity: "word" });

/** A text's length as the audit's rules count it: a wide character counts two. */
const width = (text) => [...text].length + (text.match(WIDE)?.length ?? 0);

/** The text if it fits in so many columns, else its first words and an ellipsis. */
function cut(text, columns) {
  if (width(text) <= columns) return text;
  let kept = "";
  for (const { segment } of wordBreaker.segment(text)) {
    if (width(kept + segment) > columns - 2) break;
    kept += segment;
  }
  if (width(kept) < columns / 2) kept = [...text].slice(0, columns / 2).join("");
  return `${kept.trimEnd()} …`;
}

/** Without letter case and accents, so that "securite" finds "Sécurité". */
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const count = (number) => number.toLocaleString("en");
