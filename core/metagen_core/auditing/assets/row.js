// One line of the table: the document, how a search engine shows it, the means to correct it, and its findings.

/** @import { Row, TextField } from "./data.js" */
import { data } from "./data.js";
import { documentEditor } from "./editor.js";
import { correction } from "./edits.js";
import { block, element } from "./elements.js";
import { findingsOf } from "./findings.js";
import { faultIn, fieldsToReview, isCorrected } from "./judging.js";
import { correctedValues, preview } from "./preview.js";

/**
 * The document that each line of the table shows. A private one has no entry.
 * @type {WeakMap<Element, Row>}
 */
export const rowOfLine = new WeakMap();

/**
 * Makes the table's line for a document. It keeps itself up to date, and calls `onEdit` after each edit.
 * @param {Row} row
 * @param {() => void} onEdit
 * @param {boolean} isPrinted
 */
export function lineFor(row, onEdit, isPrinted) {
  if (row.isPrivate) return privateLine(row);
  const result = element("div", {});
  const status = element("div", {});

  function showCorrections() {
    result.replaceChildren(preview(row, correctedValues(row)));
    status.replaceChildren(...statusLabels(row));
  }

  function onChange() {
    showCorrections();
    onEdit();
  }

  showCorrections();
  const resultCell = labelledCell(data.isBuilt ? "In a search engine" : "After apply", [result]);
  if (!isPrinted) resultCell.append(documentEditor(row, onChange));

  const line = element("tr", { tabIndex: -1 }, documentCell(row, status));
  if (row.now) line.append(labelledCell("Now", [preview(row, row.now)]));
  line.append(resultCell, labelledCell("Findings", findingsOf(row, isPrinted)));
  rowOfLine.set(line, row);
  return line;
}

/**
 * Makes the line of a document that is left out, which only names it and says why.
 * @param {Row} row
 */
function privateLine(row) {
  const names = element("td", {}, pathLink(row.path, ""));
  if (row.source) names.append(element("div", { className: "path quiet" }, ...breakable(row.source)));
  const otherColumns = data.isBuilt ? 2 : 3;
  const reason = element("td", { className: "absent", colSpan: otherColumns }, `Left out: ${row.reason}`);
  return element("tr", {}, names, reason);
}

/**
 * Makes a cell with a label, which a narrow screen shows in place of the column's heading.
 * @param {string} label
 * @param {(Node | string)[]} children
 */
function labelledCell(label, children) {
  const cell = element("td", {}, ...children);
  cell.dataset.label = label;
  return cell;
}

/**
 * Makes the cell that names a document and says how it stands.
 * @param {Row} row
 * @param {HTMLElement} status
 */
function documentCell(row, status) {
  const cell = element("td", {}, ...documentLinks(row), status);
  if (row.reason) cell.append(block("quiet", `Not indexed: ${row.reason}`));
  if (Object.hasOwn(data.pictures, row.path)) cell.append(firstPagePicture(row));
  return cell;
}

/**
 * Makes links to the built file, the source and the published page, as far as there are any.
 * @param {Row} row
 */
function documentLinks(row) {
  const publishedAddress = data.siteUrl ? data.siteUrl + row.url : "";
  const sourceAddress = row.source ? data.sources + row.source.split("/").map(encodeURIComponent).join("/") : "";
  const builtAddress = data.files ? data.files + row.file : "";
  const mainAddress = builtAddress || sourceAddress || publishedAddress;

  /** @type {HTMLElement[]} */
  const links = [pathLink(row.path, mainAddress)];
  if (sourceAddress) links.push(block("quiet", pathLink(row.source, sourceAddress)));
  if (publishedAddress && publishedAddress !== mainAddress) {
    links.push(block("quiet published", element("a", { href: publishedAddress }, "Published page")));
  }
  return links;
}

/**
 * Shows a path, as a link if there is an address for it.
 * @param {string} path
 * @param {string} href
 */
function pathLink(path, href) {
  if (!href) return element("span", { className: "path" }, ...breakable(path));
  return element("a", { className: "path", href }, ...breakable(path));
}

/**
 * Splits a path so that it may break after each of its parts, and nowhere else while there is room.
 * @param {string} path
 */
function breakable(path) {
  return path.split(/(?<=[/_])/).flatMap((part) => [part, element("wbr", {})]);
}

/**
 * Makes the labels that say what is left to review in a row, or that it has been corrected.
 * @param {Row} row
 */
function statusLabels(row) {
  const openFields = fieldsToReview(row);
  if (openFields.length) return openFields.map((field) => block("weak", whyToReview(row, field)));
  if (!isCorrected(row)) return [];
  const neededReview = row.weakness > 0 || row.isSuggested;
  return [block("done", neededReview ? "Reviewed" : "Corrected")];
}

/**
 * @param {Row} row
 * @param {TextField} field
 */
function whyToReview(row, field) {
  const typed = correction(row.path, field);
  if (typed) return `Your ${field} ${faultIn(typed, field)}`;
  if (row.weak.includes(field)) return `Weak ${field}`;
  return "Suggested by a model";
}

/**
 * Shows a PDF's first page, which a click enlarges to its full size.
 * @param {Row} row
 */
function firstPagePicture(row) {
  const image = { src: data.pictures[row.path], alt: `The first page of ${row.path}` };
  const enlarged = element("div", { className: "enlarged", popover: "auto" }, element("img", image));
  const button = element("button", { type: "button", className: "picture", title: "Enlarge" }, element("img", image));
  button.popoverTargetElement = enlarged;
  return element("div", {}, button, enlarged);
}
