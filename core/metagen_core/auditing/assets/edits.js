// The reviewer's edits. The browser keeps them, for all the reports of one site, until they are in the file.

/** @import { Field } from "./data.js" */
import { correctionsFile, data } from "./data.js";
import { forget, isStorageWorking, store, stored } from "./storage.js";

/**
 * @typedef {object} Edit What a reviewer has typed or chosen for one field of one document. Times are in milliseconds.
 * @property {string} path
 * @property {string} [name] What a new row of the corrections calls the document.
 * @property {Field} field
 * @property {string} text
 * @property {string[]} earlier What the file may say in this place without anyone else having changed it: what it said
 *   at first, and each text that has been downloaded.
 * @property {string[]} [replaced] The texts that choices have replaced, the latest last.
 * @property {number} time When it was typed.
 * @property {number} [downloaded] When this very text was last downloaded.
 * @property {number} [fileTime] The time that the file had at that download.
 */

/** @typedef {{path: string, field: Field, text: string, before: string}} OldEdit An edit as 0.2.0 stored it. */

/**
 * @typedef {object} SeenReport A report that this browser has opened.
 * @property {number} made
 * @property {string} version That of its file of corrections.
 * @property {string} [address]
 */

const EDITS_KEY = `metagen-edits-${data.site}`;
const OLD_EDITS_KEY = `metagen-corrections-${data.site}`;
const NEWEST_REPORT_KEY = `metagen-newest-report-${correctionsFile.place}`;
const MOST_UNDO_STEPS = 20;
/** A file system may round a file's time down by this much. */
const CLOCK_SLACK_MILLISECONDS = 2000;

/** @type {Map<string, Edit>} */
let edits = new Map();
/** @type {SeenReport} */
let newestReport = { made: data.made, version: correctionsFile.version };

/** Loads the edits, notes that this report has been seen, and forgets the edits that have reached the file. */
export function openStore() {
  changeEdits(() => {
    takeOverOldEdits();
    if (newestReport.made > data.made) return;
    store(NEWEST_REPORT_KEY, { ...newestReport, address: location.href.split("#")[0] });
    for (const [key, edit] of edits) {
      if (isInTheFile(edit) && edit.time < data.made) edits.delete(key);
    }
  });
  forget(OLD_EDITS_KEY);
}

/** Takes in what other tabs have stored. */
export function readStore() {
  const storedEdits = /** @type {Edit[] | null} */ (stored(EDITS_KEY)) ?? [];
  if (!isStorageWorking()) return;
  edits = new Map(storedEdits.map((edit) => [keyOf(edit.path, edit.field), edit]));
  const otherReport = /** @type {SeenReport | null} */ (stored(NEWEST_REPORT_KEY));
  if (otherReport && otherReport.made > newestReport.made) newestReport = otherReport;
}

/** Returns the latest report on this file of corrections that the browser has seen, which may be this one. */
export function newestSeenReport() {
  return newestReport;
}

/** Whether the browser has seen a later report, whose corrections are not those of this one. */
export function isOutdated() {
  return newestReport.made > data.made && newestReport.version !== correctionsFile.version;
}

/**
 * Returns the correction that the file holds for a field, or an empty string.
 * @param {string} path
 * @param {Field} field
 */
export function correctionInFile(path, field) {
  if (!Object.hasOwn(correctionsFile.values, path)) return "";
  return correctionsFile.values[path][field] ?? "";
}

/**
 * Returns the correction that counts for a field: the reviewer's, or else the file's.
 * @param {string} path
 * @param {Field} field
 */
export function correction(path, field) {
  const edit = edits.get(keyOf(path, field));
  if (edit && !isSetAside(edit)) return edit.text;
  return correctionInFile(path, field);
}

/**
 * Returns the texts that choices have replaced in a field, the latest last.
 * @param {string} path
 * @param {Field} field
 */
export function replacedTexts(path, field) {
  return edits.get(keyOf(path, field))?.replaced ?? [];
}

/** Returns the edits that the download adds to the file. */
export function pendingEdits() {
  return [...edits.values()].filter((edit) => !isInTheFile(edit) && !isSetAside(edit));
}

/** Returns the edits that the download leaves out, since the file has been changed in their place. */
export function editsSetAside() {
  return [...edits.values()].filter(isSetAside);
}

/**
 * Stores a reviewer's text for a field. An empty one takes the correction away.
 * @param {{path: string, name?: string}} document
 * @param {Field} field
 * @param {string} typed
 * @param {string[]} replaced The texts that undoing will bring back.
 */
export function correct({ path, name }, field, typed, replaced = replacedTexts(path, field)) {
  changeEdits(() => {
    const key = keyOf(path, field);
    const earlier = edits.get(key)?.earlier ?? [];
    edits.set(key, {
      path,
      name,
      field,
      text: typed.replace(/\s+/g, " ").trim(),
      earlier: withText(earlier, correctionInFile(path, field)),
      replaced: replaced.slice(-MOST_UNDO_STEPS),
      time: Date.now(),
    });
  });
}

/** @param {Edit} edit */
export function discard(edit) {
  changeEdits(() => edits.delete(keyOf(edit.path, edit.field)));
}

/** Notes that the pending edits have been downloaded, so that a later report can tell what has become of them. */
export function noteDownload() {
  changeEdits(() => {
    for (const edit of pendingEdits()) {
      edit.earlier = withText(edit.earlier, edit.text);
      edit.downloaded = Date.now();
      edit.fileTime = correctionsFile.saved;
    }
  });
}

/**
 * Makes a change to the edits as they are stored now, so that those of other tabs are not lost.
 * @param {() => void} change
 */
function changeEdits(change) {
  readStore();
  change();
  store(EDITS_KEY, [...edits.values()]);
}

function takeOverOldEdits() {
  const oldEdits = /** @type {OldEdit[] | null} */ (stored(OLD_EDITS_KEY)) ?? [];
  for (const { path, field, text, before } of oldEdits) {
    const key = keyOf(path, field);
    if (!edits.has(key)) edits.set(key, { path, field, text, earlier: [before], time: 0 });
  }
}

/** @param {Edit} edit */
function isInTheFile(edit) {
  return edit.text === correctionInFile(edit.path, edit.field);
}

/**
 * Whether the file has been changed in an edit's place since. Then the file counts, until the edit is put back.
 * @param {Edit} edit
 */
function isSetAside(edit) {
  if (isOutdated() || isInTheFile(edit)) return false;
  const hasOtherText = !edit.earlier.includes(correctionInFile(edit.path, edit.field));
  return hasOtherText || isFileSavedSinceDownload(edit);
}

/**
 * Whether the file was saved after an edit was downloaded, and before this report was made.
 * @param {Edit} edit
 */
function isFileSavedSinceDownload({ downloaded, fileTime }) {
  if (downloaded === undefined || fileTime === undefined || downloaded >= data.made) return false;
  const { saved } = correctionsFile;
  return saved > fileTime && saved > downloaded - CLOCK_SLACK_MILLISECONDS;
}

/**
 * @param {string} path
 * @param {Field} field
 */
function keyOf(path, field) {
  return `${field} ${path}`;
}

/**
 * Returns a list of texts with one more, unless it has that one already.
 * @param {string[]} texts
 * @param {string} text
 */
function withText(texts, text) {
  return [...new Set([...texts, text])];
}
