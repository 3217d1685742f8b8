// Judges what a reviewer has typed, by the audit's own rules, and says what is left to review.

const FEWEST_COLUMNS = { title: 2, description: 20, keywords: 2 };
const PLACEHOLDER = new RegExp(`^(?:${data.placeholder})$`, "i");
const MARKUP = /<\/?[a-z][^<>]*>/i;

/** Why a text would not do for a field, or nothing. */
function faultIn(text, field) {
  if (PLACEHOLDER.test(text) || !/[\p{L}\p{N}]/u.test(text)) return "is a placeholder";
  if (MARKUP.test(text)) return "has HTML, which would show as it is typed";
  if (width(text) < FEWEST_COLUMNS[field]) return "is too short to say anything";
  if (field === "description" && width(text) > 2 * data.limits.description) return "is far too long";
  return "";
}

/** The fields that need a person's word: those that are weak or a model's, or whose correction will not do. */
function toReview(row) {
  return Object.keys(FEWEST_COLUMNS).filter((field) => {
    const text = correction(row.path, field);
    if (text) return !isKeptAsItIs(row, field) && Boolean(faultIn(text, field));
    return row.weak.includes(field) || (row.isSuggested && field === "description");
  });
}

/** A person may keep a weak value, however short it is. */
function isKeptAsItIs(row, field) {
  return row.weak.includes(field) && correction(row.path, field) === row.after[field];
}

/** The weak ones among them, and the faulty. A model's description may stand as it is. */
function stillWeak(row) {
  return toReview(row).filter((field) => row.weak.includes(field) || correction(row.path, field));
}

function isCorrected(row) {
  return ["title", "description", "keywords", "date"].some((field) => correction(row.path, field));
}
