// The data that ../page.py and ../download.py put into the report.

import { find } from "./elements.js";

/** @typedef {"title" | "description" | "keywords"} TextField */
/** @typedef {TextField | "date"} Field What a reviewer can correct. */
/** @typedef {[rule: string, message: string, suggestion: string]} Finding */

/**
 * @typedef {object} Row A document, as the table shows it.
 * @property {string} path
 * @property {string} name What a new row of the corrections calls it.
 * @property {string} file Its path, encoded for an address.
 * @property {string} url Its address, from the site's.
 * @property {string} source The path of the file that a host makes it from.
 * @property {string} folder The folder under which the chart counts it.
 * @property {string} type
 * @property {string} lang
 * @property {string} reason Why it is not indexed.
 * @property {TextField[]} weak The fields whose derived value should be reviewed.
 * @property {number} weakness How much it needs a review, from 0 to 3.
 * @property {boolean} isSuggested Whether a model wrote its description.
 * @property {Record<TextField, string> | null} now Its present values, unless a plugin has built the site.
 * @property {Record<Field, string>} after Its values after `apply`.
 * @property {Record<"title" | "description", string[]>} alternatives
 * @property {string} opening The start of its text.
 * @property {Finding[]} findings
 * @property {string[]} rulesAfter The rules that it would still break after `apply`.
 * @property {boolean} [isPrivate] Whether it is left out, so that the report has none of its text.
 */

/** @typedef {Pick<Row, "path" | "reason" | "source" | "folder">} PrivateDocument */

/**
 * @typedef {object} CsvRow A row of the file of corrections.
 * @property {string[]} cells
 * @property {string[]} documents The paths of the documents that it is about.
 * @property {boolean} isSuggestion Whether it holds a model's values.
 * @property {string[]} corrects The fields that a person has filled in.
 */

/**
 * @typedef {object} CorrectionsFile The file of corrections, as it was when the report was made.
 * @property {string} name
 * @property {string} title What stands before the header, with its line end.
 * @property {string} delimiter
 * @property {string[]} header
 * @property {CsvRow[]} rows
 * @property {string} place A digest of its path.
 * @property {string} version A digest of its content.
 * @property {number} saved When it was last changed, in milliseconds, or 0 if there is no file.
 * @property {Record<string, Partial<Record<Field, string>>>} values What people wrote, by path and field.
 * @property {[encoding: string, word: string] | null} guess Its encoding, if guessed, and a word to check it by.
 */

/**
 * @typedef {object} ReportData
 * @property {string} site A digest of the site's folder.
 * @property {string} siteUrl
 * @property {string} files The address of the built files' folder, if it is there.
 * @property {string} sources The address of the sources' folder, if the site has a host.
 * @property {Record<string, string>} aliases The target of each symbolic link.
 * @property {string} placeholder A regular expression for a text that only stands in for a real one.
 * @property {boolean} isBuilt Whether a plugin has built the site, so that there is nothing left to apply.
 * @property {Record<"title" | "description", number>} limits How many columns a search engine shows.
 * @property {number} made When the report was made, in milliseconds.
 * @property {CorrectionsFile} corrections
 * @property {Row[]} rows
 * @property {Record<string, string>} pictures The first pages of weak PDFs, as data URLs, by path.
 * @property {PrivateDocument[]} private
 */

/** @type {TextField[]} */
export const TEXT_FIELDS = ["title", "description", "keywords"];
/** @type {Field[]} */
export const FIELDS = [...TEXT_FIELDS, "date"];
/** The correction that says a document has no date. */
export const NO_DATE = "none";

/** @type {ReportData} */
export const data = JSON.parse(find("#data", HTMLScriptElement).text);
export const correctionsFile = data.corrections;
/** The public documents, and then those that are left out. */
export const allRows = [...data.rows, ...data.private.map(asEmptyRow)];

/**
 * Makes a row without values for a document that is left out, so that it can be filtered like any other.
 * @param {PrivateDocument} leftOut
 * @returns {Row}
 */
function asEmptyRow(leftOut) {
  return {
    ...leftOut,
    isPrivate: true,
    name: "",
    file: "",
    url: "",
    type: "",
    lang: "",
    weak: [],
    weakness: 0,
    isSuggested: false,
    now: null,
    after: { title: "", description: "", keywords: "", date: "" },
    alternatives: { title: [], description: [] },
    opening: "",
    findings: [],
    rulesAfter: [],
  };
}
