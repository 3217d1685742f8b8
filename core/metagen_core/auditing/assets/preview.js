// Shows a document as a search engine would.

/** @import { Row, TextField } from "./data.js" */
import { data, FIELDS, NO_DATE } from "./data.js";
import { correction, correctionInFile } from "./edits.js";
import { block, element, inItsLanguage } from "./elements.js";
import { shortened } from "./text.js";

const KEYWORD_COLUMNS = 255;

/**
 * Makes a search result with these values.
 * @param {Row} row
 * @param {Record<TextField, string> & {date?: string}} values
 */
export function preview(row, { title, description, keywords, date }) {
  const result = element("div", { className: "result" });
  result.append(valueLine(row, "result-title", shortened(title, data.limits.title) || row.path));
  if (date && date !== NO_DATE) result.append(block("quiet", date));
  if (description) result.append(valueLine(row, "result-description", shortened(description, data.limits.description)));
  else result.append(block("absent", "No description"));
  if (keywords) result.append(valueLine(row, "quiet", shortened(keywords, KEYWORD_COLUMNS)));
  else result.append(block("absent", "No keywords"));
  return result;
}

/**
 * Returns a document's values after `apply`, with the corrections as they stand now.
 * @param {Row} row
 */
export function correctedValues(row) {
  const values = { ...row.after };
  for (const field of FIELDS) {
    const text = correction(row.path, field);
    if (text) {
      values[field] = text;
    } else if (correctionInFile(row.path, field)) {
      // The reviewer has taken the file's correction away, and the report does not know what it replaced.
      values[field] = `(The ${field} from before the correction)`;
    }
  }
  return values;
}

/**
 * @param {Row} row
 * @param {string} className
 * @param {string} text
 */
function valueLine(row, className, text) {
  return element("div", { className, ...inItsLanguage(row) }, text);
}
