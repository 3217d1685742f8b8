// The reviewer's edits. The browser keeps them, for all the reports of one site, until they are in the file.
//
// An edit has the document's `path` and `name`, a `field`, its `text`, and the `time` at which it was typed.
// `earlier` holds what the file may say in that place without anyone else having changed it: what it said at first,
// and each text that has been downloaded. `downloaded` is the time of the last download of this very text, and
// `fileTime` the time that the file had then.

const data = JSON.parse(document.getElementById("data").textContent);
const file = data.corrections;
const EDITS = `metagen-edits-${data.site}`;
const NEWEST_REPORT = `metagen-newest-report-${file.place}`;
const EDITS_OF_0_2_0 = `metagen-corrections-${data.site}`;
const MOST_UNDONE = 20;
/** Milliseconds. A file system may round a file's time down. */
const CLOCK_SLACK = 2000;

/** False where the browser keeps nothing for this page. */
let isKept = true;
let edits = new Map();
let newestReport = { made: data.made, version: file.version };

const keyOf = (path, field) => `${field} ${path}`;
const filed = (path, field) => (Object.hasOwn(file.values, path) && file.values[path][field]) || "";

/** Whether the browser has seen a later report, whose corrections are not those of this one. */
const isOutdated = () => newestReport.made > data.made && newestReport.version !== file.version;

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    isKept = false;
    return null;
  }
}

function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    isKept = false;
  }
}

/** Takes in what other tabs have stored. */
function readStore() {
  const list = stored(EDITS);
  if (!isKept) return;
  edits = new Map((list ?? []).map((edit) => [keyOf(edit.path, edit.field), edit]));
  const other = stored(NEWEST_REPORT);
  if (other?.made > newestReport.made) newestReport = other;
}

function changeEdits(change) {
  readStore();
  change();
  store(EDITS, [...edits.values()]);
}

/** Notes that this report has been seen, and forgets the edits that it shows to have reached the file. */
function openStore() {
  changeEdits(() => {
    for (const { path, field, text, before } of stored(EDITS_OF_0_2_0) ?? []) {
      if (!edits.has(keyOf(path, field))) edits.set(keyOf(path, field), { path, field, text, earlier: [before], time: 0 });
    }
    if (newestReport.made > data.made) return;
    store(NEWEST_REPORT, { ...newestReport, address: location.href.split("#")[0] });
    for (const [key, edit] of edits) {
      if (edit.text === filed(edit.path, edit.field) && edit.time < data.made) edits.delete(key);
    }
  });
  if (isKept) localStorage.removeItem(EDITS_OF_0_2_0);
}

/** Whether the file has been changed in an edit's place since. Then the file counts, until the edit is put back. */
function isSetAside(edit) {
  const inFile = filed(edit.path, edit.field);
  if (isOutdated() || edit.text === inFile) return false;
  const isSavedSince = edit.downloaded < data.made && file.saved > edit.downloaded - CLOCK_SLACK && file.saved > edit.fileTime;
  return isSavedSince || !edit.earlier.includes(inFile);
}

/** The edits that the download adds to the file. */
const pendingEdits = () => [...edits.values()].filter((edit) => edit.text !== filed(edit.path, edit.field) && !isSetAside(edit));
const editsSetAside = () => [...edits.values()].filter(isSetAside);

/** A field's correction: the reviewer's, or else the file's. */
function correction(path, field) {
  const edit = edits.get(keyOf(path, field));
  return edit && !isSetAside(edit) ? edit.text : filed(path, field);
}

/** What choices have replaced in a field, the latest last. */
const replacedTexts = (path, field) => edits.get(keyOf(path, field))?.replaced ?? [];

function correct({ path, name }, field, typed, replaced = replacedTexts(path, field)) {
  changeEdits(() => {
    const earlier = [...new Set([...(edits.get(keyOf(path, field))?.earlier ?? []), filed(path, field)])];
    const text = typed.replace(/\s+/g, " ").trim();
    edits.set(keyOf(path, field), { path, name, field, text, earlier, replaced: replaced.slice(-MOST_UNDONE), time: Date.now() });
  });
}

function discard(edit) {
  changeEdits(() => edits.delete(keyOf(edit.path, edit.field)));
}

function noteDownload() {
  changeEdits(() => {
    for (const edit of pendingEdits()) {
      edit.earlier = [...new Set([...edit.earlier, edit.text])];
      edit.downloaded = Date.now();
      edit.fileTime = file.saved;
    }
  });
}

openStore();
