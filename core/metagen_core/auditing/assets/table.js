// Draws one page of the table, with its pagers and the arrow on the column that it is sorted by.

/** @import { Row } from "./data.js" */
/** @import { View } from "./view.js" */
import { element, find, findAll } from "./elements.js";
import { lineFor } from "./row.js";
import { withCommas } from "./text.js";
import { rowsIn } from "./view.js";

const ROWS_PER_PAGE = 50;

/**
 * Draws the view's page of the table, or all its rows for printing.
 * @param {View} view
 * @param {() => void} onEdit
 * @param {boolean} isPrinted
 */
export function drawTable(view, onEdit, isPrinted = false) {
  const rows = rowsIn(view);
  const pageCount = Math.max(Math.ceil(rows.length / ROWS_PER_PAGE), 1);
  const askedPage = Math.trunc(Number(view.page)) || 1;
  const page = Math.min(Math.max(askedPage, 1), pageCount);
  let start = 0;
  let end = rows.length;
  if (!isPrinted) {
    start = (page - 1) * ROWS_PER_PAGE;
    end = Math.min(start + ROWS_PER_PAGE, rows.length);
  }
  showRows(rows.slice(start, end), onEdit, isPrinted);
  showRange(start, end, rows.length);
  showPagers(page, pageCount);
  showOrder(view.sort);
}

/**
 * @param {Row[]} rows
 * @param {() => void} onEdit
 * @param {boolean} isPrinted
 */
function showRows(rows, onEdit, isPrinted) {
  const body = element("tbody", {});
  for (const row of rows) body.append(lineFor(row, onEdit, isPrinted));
  find("#table tbody", HTMLElement).replaceWith(body);
}

/**
 * Says which of the view's rows are shown.
 * @param {number} start
 * @param {number} end
 * @param {number} total
 */
function showRange(start, end, total) {
  let text = "No document matches.";
  if (total) text = `${withCommas(start + 1)} to ${withCommas(end)} of ${withCommas(total)}`;
  for (const range of findAll(".range", HTMLElement)) range.textContent = text;
}

/**
 * Gives Previous and Next the page that each leads to, and disables one that leads to none.
 * @param {number} page
 * @param {number} pageCount
 */
function showPagers(page, pageCount) {
  for (const button of findAll("[data-step]", HTMLButtonElement)) {
    const target = page + Number(button.dataset.step);
    button.value = String(target);
    button.ariaDisabled = String(target < 1 || target > pageCount);
  }
}

/**
 * Marks the heading of the column that the table is sorted by.
 * @param {string} sort
 */
function showOrder(sort) {
  for (const button of findAll("th [data-sort]", HTMLElement)) {
    const heading = /** @type {HTMLElement} */ (button.parentElement);
    const key = button.dataset.sort;
    const isReversed = sort === `-${key}`;
    if (sort !== key && !isReversed) {
      heading.ariaSort = null;
    } else if (key === "findings") {
      // This column starts with the most findings.
      heading.ariaSort = isReversed ? "ascending" : "descending";
    } else {
      heading.ariaSort = isReversed ? "descending" : "ascending";
    }
  }
}
