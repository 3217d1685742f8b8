// Which rows the table shows, in what order. The view is kept in the address, so that it can be sent.

/** @import { Row } from "./data.js" */
import { pathsOf, rowAt } from "./addresses.js";
import { allRows, TEXT_FIELDS } from "./data.js";
import { correction } from "./edits.js";
import { isCorrected } from "./judging.js";
import { folded } from "./text.js";

/** @typedef {Record<string, string>} View The page's number, and the value of each control, by name. */

/** @type {View} */
const DEFAULT_VIEW = { text: "", show: "", folder: "", rule: "", type: "", sort: "weak", page: "1" };
const collate = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * How each value of `sort` compares two rows. A minus before the value turns the order round.
 * @type {Record<string, (a: Row, b: Row) => number>}
 */
const ORDERS = {
  weak: (a, b) => b.weakness - a.weakness || Number(b.isSuggested) - Number(a.isSuggested),
  path: (a, b) => collate(a.path, b.path),
  title: (a, b) => collate(a.after.title, b.after.title),
  findings: (a, b) => b.findings.length - a.findings.length,
};

/**
 * Which rows each value of `show` lets through.
 * @type {Record<string, (row: Row, view: View) => boolean>}
 */
const SHOW_TESTS = {
  "": (row, view) => !(row.isPrivate && view.folder), // A folder lists as many as the chart counts.
  weak: (row) => row.weakness > 0,
  "weak-title": (row) => row.weak.includes("title"),
  "weak-description": (row) => row.weak.includes("description"),
  suggested: (row) => row.isSuggested,
  corrected: (row) => isCorrected(row),
  findings: (row) => row.findings.length > 0,
  left: (row) => row.rulesAfter.length > 0,
  unindexed: (row) => row.reason !== "",
};

/**
 * The text in which the filter looks for words, for each row that has been searched.
 * @type {Map<Row, string>}
 */
const searchableTexts = new Map();

/**
 * Returns the view that the fragment of an address stands for.
 * @param {string} hash
 * @returns {View}
 */
export function viewAt(hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  return { ...DEFAULT_VIEW, ...Object.fromEntries(parameters) };
}

/**
 * Returns the fragment that stands for a view. It has only what differs from the default.
 * @param {View} view
 */
export function addressOf(view) {
  const changed = Object.entries(view).filter(([name, value]) => value !== DEFAULT_VIEW[name]);
  return `#${new URLSearchParams(changed)}`;
}

/**
 * Returns the rows of a view, on all its pages, in order. The private ones come last.
 * @param {View} view
 */
export function rowsIn(view) {
  const isShown = Object.hasOwn(SHOW_TESTS, view.show) ? SHOW_TESTS[view.show] : SHOW_TESTS[""];
  const hasText = textTest(view.text);
  const rows = allRows.filter((row) => isShown(row, view) && fitsTheMenus(row, view) && hasText(row));
  const publicRows = rows.filter((row) => !row.isPrivate);
  const privateRows = rows.filter((row) => row.isPrivate);
  publicRows.sort(orderFor(view.sort));
  return [...publicRows, ...privateRows];
}

/**
 * Whether a row has the folder, the type and the finding that are chosen, if any are.
 * @param {Row} row
 * @param {View} view
 */
function fitsTheMenus(row, view) {
  if (view.folder && row.folder !== view.folder) return false;
  if (view.type && row.type !== view.type) return false;
  if (!view.rule) return true;
  return row.findings.some(([rule]) => rule === view.rule) || row.rulesAfter.includes(view.rule);
}

/**
 * Returns the comparison for a value of `sort`. Rows that tie go by their paths.
 * @param {string} sort
 * @returns {(a: Row, b: Row) => number}
 */
function orderFor(sort) {
  const direction = sort.startsWith("-") ? -1 : 1;
  const key = sort.replace(/^-/, "");
  const compare = Object.hasOwn(ORDERS, key) ? ORDERS[key] : ORDERS.weak;
  return (a, b) => direction * compare(a, b) || ORDERS.path(a, b);
}

/**
 * Returns a test for the rows that the filter's text means: the one at that address, or those that have all its words.
 * @param {string} text
 * @returns {(row: Row) => boolean}
 */
function textTest(text) {
  const pastedRow = rowAt(text.trim());
  if (pastedRow) return (row) => row === pastedRow;
  // A row's paths have no slash at their start.
  const words = folded(text)
    .split(/\s+/)
    .map((word) => word.replace(/^\//, ""))
    .filter(Boolean);
  return (row) => {
    const rowText = searchableText(row);
    const corrections = folded(TEXT_FIELDS.map((field) => correction(row.path, field)).join(" "));
    return words.every((word) => rowText.includes(word) || corrections.includes(word));
  };
}

/**
 * Returns a row's addresses and values as one folded text.
 * @param {Row} row
 */
function searchableText(row) {
  let text = searchableTexts.get(row);
  if (text === undefined) {
    const values = [...Object.values(row.now ?? {}), ...Object.values(row.after)];
    text = folded([row.url, row.source, ...pathsOf(row), ...values].join(" "));
    searchableTexts.set(row, text);
  }
  return text;
}
