// The button that downloads the corrections, and the notes on what a download would lose or leave out.

/** @import { Edit } from "./edits.js" */
import { correctionsCsv } from "./csv.js";
import { correctionsFile } from "./data.js";
import { correct, discard, editsSetAside, isOutdated, newestSeenReport, noteDownload, readStore } from "./edits.js";
import { element, find } from "./elements.js";

const downloadButton = find("#download", HTMLButtonElement);
const encodingNote = find("#encoding", HTMLElement);
const encodingCheckbox = find("input", HTMLInputElement, encodingNote);

/** Makes the button work, and asks the reviewer to confirm the file's encoding if that was guessed. */
export function setUpDownload() {
  downloadButton.addEventListener("click", downloadCorrections);
  if (!correctionsFile.guess) return;
  const [encoding, word] = correctionsFile.guess;
  const claim = `${correctionsFile.name} was read as ${encoding}, and “${word}” is right. Download it as UTF-8.`;
  find("span", HTMLElement, encodingNote).textContent = claim;
  encodingNote.hidden = false;
  encodingNote.addEventListener("input", showDownload);
}

/** Offers the download only where it can take the file's place without loss. */
export function showDownload() {
  showOutdatedNote();
  const isEncodingInDoubt = correctionsFile.guess !== null && !encodingCheckbox.checked;
  downloadButton.disabled = isOutdated() || isEncodingInDoubt;
}

/**
 * Lists the edits that the download leaves out, each with buttons to put it back or to discard it.
 * @param {() => void} onChange
 */
export function showEditsSetAside(onChange) {
  const items = editsSetAside().map((edit) => setAsideItem(edit, onChange));
  const note = find("#set-aside", HTMLElement);
  note.hidden = items.length === 0;
  find("ol", HTMLElement, note).replaceChildren(...items);
}

function downloadCorrections() {
  // Another tab may have stored edits, or opened a later report.
  readStore();
  showDownload();
  if (downloadButton.disabled) return;
  const href = URL.createObjectURL(new Blob([correctionsCsv()], { type: "text/csv" }));
  noteDownload();
  element("a", { href, download: correctionsFile.name }).click();
}

/** Points to the later report, if this one is outdated. */
function showOutdatedNote() {
  const note = find("#outdated", HTMLElement);
  note.hidden = !isOutdated();
  const { made, address = "" } = newestSeenReport();
  const link = find("a", HTMLAnchorElement, note);
  link.textContent = `the report of ${new Date(made).toLocaleString()}`;
  if (/^(?:file|https?):/.test(address)) link.href = address;
}

/**
 * @param {Edit} edit
 * @param {() => void} onChange
 */
function setAsideItem(edit, onChange) {
  const putBackButton = element("button", { type: "button" }, "Put it back");
  putBackButton.addEventListener("click", () => {
    correct(edit, edit.field, edit.text);
    onChange();
  });
  const discardButton = element("button", { type: "button" }, "Discard it");
  discardButton.addEventListener("click", () => {
    discard(edit);
    onChange();
  });
  const text = edit.text ? `“${edit.text}”` : "no correction";
  return element("li", {}, `${edit.name ?? edit.path}, ${edit.field}: ${text} `, putBackButton, " ", discardButton);
}
