// Judges what a reviewer has typed, by the audit's own rules, and says what is left to review.

/** @import { Row, TextField } from "./data.js" */
import { allRows, data, FIELDS, TEXT_FIELDS } from "./data.js";
import { correction } from "./edits.js";
import { width } from "./text.js";

const FEWEST_COLUMNS = { title: 2, description: 20, keywords: 2 };
const PLACEHOLDER = new RegExp(`^(?:${data.placeholder})$`, "i");
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const MARKUP = /<\/?[a-z][^<>]*>/i;

/**
 * Says why a text would not do for a field. The answer is empty if it would.
 * @param {string} text
 * @param {TextField} field
 */
export function faultIn(text, field) {
  if (PLACEHOLDER.test(text) || !LETTER_OR_DIGIT.test(text)) return "is a placeholder";
  if (MARKUP.test(text)) return "has HTML, which would show as it is typed";
  if (width(text) < FEWEST_COLUMNS[field]) return "is too short to say anything";
  if (field === "description" && width(text) > 2 * data.limits.description) return "is far too long";
  return "";
}

/**
 * Returns another document that has this very text in a field, once the corrections are counted.
 * @param {string} text
 * @param {Row} row
 * @param {TextField} field
 */
export function otherRowWith(text, row, field) {
  return allRows.find((other) => other !== row && (correction(other.path, field) || other.after[field]) === text);
}

/**
 * Returns the fields that need a person's word: those that are weak or a model's, or whose correction will not do.
 * @param {Row} row
 */
export function fieldsToReview(row) {
  return TEXT_FIELDS.filter((field) => needsReview(row, field));
}

/**
 * Whether a row has a weak value or a faulty correction left. A model's description may stand as it is.
 * @param {Row} row
 */
export function isStillWeak(row) {
  return fieldsToReview(row).some((field) => row.weak.includes(field) || correction(row.path, field) !== "");
}

/**
 * Whether any field of a row has a correction, in the file or from the reviewer.
 * @param {Row} row
 */
export function isCorrected(row) {
  return FIELDS.some((field) => correction(row.path, field) !== "");
}

/**
 * @param {Row} row
 * @param {TextField} field
 */
function needsReview(row, field) {
  const isWeak = row.weak.includes(field);
  const text = correction(row.path, field);
  if (!text) return isWeak || (row.isSuggested && field === "description");
  // A person may keep a weak value, however short it is.
  if (isWeak && text === row.after[field]) return false;
  return faultIn(text, field) !== "";
}
