// The means to correct one document. What needs a review is in sight, and the other fields are folded away.

/** @import { Field, Row, TextField } from "./data.js" */
/** @import { FieldOptions, Offer, Remark } from "./field.js" */
import { data, NO_DATE } from "./data.js";
import { correctionInFile } from "./edits.js";
import { element, foldedAway, inItsLanguage } from "./elements.js";
import { fieldEditor } from "./field.js";
import { faultIn, otherRowWith } from "./judging.js";
import { width } from "./text.js";

/**
 * Makes a document's editor, which is open from the start where something is weak or suggested.
 * Its parts are made only when it opens.
 * @param {Row} row
 * @param {() => void} onChange
 */
export function documentEditor(row, onChange) {
  const details = element("details", { className: "editor" }, element("summary", {}, "Correct this"));

  function fill() {
    const hasOnlyItsSummary = details.children.length === 1;
    if (hasOnlyItsSummary) details.append(...editorParts(row, onChange));
  }

  details.addEventListener("toggle", fill);
  details.open = row.weakness > 0 || row.isSuggested;
  if (details.open) fill();
  return details;
}

/**
 * @param {Row} row
 * @param {() => void} onChange
 */
function editorParts(row, onChange) {
  const options = optionsOfFields(row);
  const title = fieldEditor(row, "title", options.title, onChange);
  const description = fieldEditor(row, "description", options.description, onChange);
  const keywords = fieldEditor(row, "keywords", options.keywords, onChange);
  const date = fieldEditor(row, "date", options.date, onChange);

  const opening = [element("h3", {}, "The document's own text"), openingOf(row)];
  const descriptionPart = [element("h3", {}, "Description"), description];
  if (row.weak.includes("title")) {
    const titlePart = [element("h3", {}, "Title"), title];
    return [...opening, ...titlePart, ...descriptionPart, foldedAway("Keywords and date", [keywords, date])];
  }
  return [...opening, ...descriptionPart, foldedAway("Title, keywords and date", [title, keywords, date])];
}

/**
 * @param {Row} row
 * @returns {Record<Field, FieldOptions>}
 */
function optionsOfFields(row) {
  return {
    title: {
      label: "Your title",
      start: uncorrectedValue(row, "title"),
      offers: row.weak.includes("title") ? offersFor(row, "title") : [],
      remarkOn: (text) => remarkOnText(text, row, "title"),
    },
    description: {
      label: "Your description",
      offers: offersFor(row, "description"),
      remarkOn: (text) => remarkOnText(text, row, "description"),
    },
    keywords: {
      label: "Your keywords",
      start: uncorrectedValue(row, "keywords"),
      remarkOn: (text) => remarkOnText(text, row, "keywords"),
    },
    date: {
      label: "Your date",
      tag: "input",
      offers: [{ text: NO_DATE, label: "It has no date" }],
      remarkOn: remarkOnDate,
    },
  };
}

/**
 * Shows the start of the document's text.
 * @param {Row} row
 */
function openingOf(row) {
  if (!row.opening) return element("p", { className: "absent" }, "It has none that can be shown.");
  return element("blockquote", { className: "opening", tabIndex: 0, ...inItsLanguage(row) }, row.opening);
}

/**
 * Returns a field's value without any correction. The report does not know it where the file has corrected it.
 * @param {Row} row
 * @param {TextField} field
 */
function uncorrectedValue(row, field) {
  if (correctionInFile(row.path, field)) return "";
  return row.after[field];
}

/**
 * Returns the choices for a field: to keep its value, and each alternative.
 * @param {Row} row
 * @param {"title" | "description"} field
 */
function offersFor(row, field) {
  /** @type {Offer[]} */
  const offers = [];
  const present = correctionInFile(row.path, field) || row.after[field];
  if (present) offers.push({ text: present, label: "Keep it as it is", key: "y" });
  for (const [index, text] of row.alternatives[field].entries()) {
    offers.push({ text, label: element("span", inItsLanguage(row), text), key: String(index + 1) });
  }
  return offers;
}

/**
 * Says what is wrong with a new text, or else how much of the field's room it takes.
 * @param {string} text
 * @param {Row} row
 * @param {TextField} field
 * @returns {Remark}
 */
function remarkOnText(text, row, field) {
  if (text && text !== row.after[field]) {
    const fault = faultIn(text, field);
    if (fault) return { text: fault, isWarning: true };
    const other = field !== "keywords" && otherRowWith(text, row, field);
    if (other) return { text: `is also that of ${other.path}`, isWarning: true };
  }
  if (!text || field === "keywords") return { text: "", isWarning: false };
  const limit = data.limits[field];
  return { text: `${width(text)} of ${limit}`, isWarning: width(text) > limit };
}

/**
 * Warns of a date that is not in the usual form. It is kept all the same, since metagen reads most other forms.
 * @param {string} text
 * @returns {Remark}
 */
function remarkOnDate(text) {
  if (!text || text === NO_DATE || isDayOrMonth(text)) {
    return { text: "such as 2014-04-09 or 2014-04", isWarning: false };
  }
  return { text: "may be refused. Write a real day as 2014-04-09, or a month as 2014-04.", isWarning: true };
}

/**
 * Whether a text is a real day or month, as ISO 8601 writes it.
 * @param {string} text
 */
function isDayOrMonth(text) {
  const isMonth = text.length === "2014-04".length;
  const day = isMonth ? `${text}-01` : text;
  const readBack = new Date(day).toJSON(); // It is null for a text that is no date.
  return readBack?.slice(0, "2014-04-09".length) === day;
}
