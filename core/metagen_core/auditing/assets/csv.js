// Writes the file of corrections as the report found it, with the reviewer's edits put in.

/** @import { CsvRow } from "./data.js" */
/** @import { Edit } from "./edits.js" */
import { correctionsFile } from "./data.js";
import { pendingEdits } from "./edits.js";

const BYTE_ORDER_MARK = "\ufeff";
/** What a spreadsheet takes for a formula: at a cell's start, or where another delimiter would start a cell. */
const FORMULA_START = /(^|[;\t\r\n])('*\s*[=+\-@＝＋－＠])/g;

/** Returns the text of the file to download. */
export function correctionsCsv() {
  const { title, header } = correctionsFile;
  const rows = structuredClone(correctionsFile.rows);
  for (const edit of pendingEdits()) {
    const column = header.indexOf(`new_${edit.field}`);
    for (const row of rowsToChange(rows, edit)) row.cells[column] = withoutFormulas(edit.text);
  }
  const lines = rows.map((row) => csvLine(row.cells));
  return BYTE_ORDER_MARK + title + csvLine(header) + lines.join("");
}

/**
 * Returns the rows into which an edit goes.
 *
 * Those are all that correct its field already, so that they go on agreeing. If there are none, it is a person's row
 * about this document alone, which is added to `rows` if need be.
 * @param {CsvRow[]} rows
 * @param {Edit} edit
 */
function rowsToChange(rows, edit) {
  const documentRows = rows.filter((row) => row.documents.includes(edit.path));
  const correctingRows = documentRows.filter((row) => row.corrects.includes(edit.field));
  if (correctingRows.length) return correctingRows;
  const personalRow = documentRows.find((row) => !row.isSuggestion && row.documents.length === 1);
  if (personalRow) return [personalRow];
  const addedRow = newCsvRow(edit);
  rows.push(addedRow);
  return [addedRow];
}

/**
 * Makes a row that only names an edit's document.
 * @param {Edit} edit
 * @returns {CsvRow}
 */
function newCsvRow({ path, name }) {
  const pathCell = withoutFormulas(name ?? path);
  const cells = correctionsFile.header.map((column) => (column === "path" ? pathCell : ""));
  return { cells, documents: [path], isSuggestion: false, corrects: [] };
}

/**
 * Puts an apostrophe before all that a spreadsheet would run as a formula.
 * @param {string} text
 */
function withoutFormulas(text) {
  return text.replace(FORMULA_START, "$1'$2");
}

/** @param {string[]} cells */
function csvLine(cells) {
  const quoted = cells.map((cell) => `"${cell.replaceAll('"', '""')}"`);
  return `${quoted.join(correctionsFile.delimiter)}\r\n`;
}
