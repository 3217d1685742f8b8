// The corrections: those of the file, and the reviewer's own, which the browser keeps until they are in the file.

const data = JSON.parse(document.getElementById("data").textContent);
const STORE = `metagen-corrections-${data.site}`;
const isSuggestion = (row) => /^model:/i.test(row.by ?? "");
const inFile = new Map(data.corrections.filter((row) => !isSuggestion(row)).map((row) => [row.path, row]));
const filed = (path, field) => inFile.get(path)?.[`new_${field}`] ?? "";
let edits = storedEdits();

/** By path and field. An edit is dropped once the file has changed there, whether to this value or to another. */
function storedEdits() {
  let stored = [];
  try {
    stored = JSON.parse(localStorage.getItem(STORE)) ?? [];
  } catch {
    return null; // The browser keeps nothing for this page.
  }
  const pending = stored.filter(({ path, field, before }) => before === filed(path, field));
  return new Map(pending.map((edit) => [`${edit.field} ${edit.path}`, edit]));
}
let isKept = edits !== null;
edits ??= new Map();

const correction = (path, field) => edits.get(`${field} ${path}`)?.text ?? filed(path, field);

function correct(path, field, typed) {
  const [text, before] = [typed.replace(/\s+/g, " ").trim(), filed(path, field)];
  if (isKept) edits = storedEdits(); // Another tab may have added some.
  if (text === before) edits.delete(`${field} ${path}`);
  else edits.set(`${field} ${path}`, { path, field, text, before });
  try {
    localStorage.setItem(STORE, JSON.stringify([...edits.values()]));
  } catch {
    isKept = false;
  }
}

/** The file of corrections, with the edits merged in. */
function correctionsCsv() {
  const rows = data.corrections.map((row) => ({ ...row }));
  const people = new Map(rows.filter((row) => !isSuggestion(row)).map((row) => [row.path, row]));
  for (const { path, field, text } of edits.values()) {
    if (!people.has(path)) rows.push(people.set(path, { path }).get(path));
    people.get(path)[`new_${field}`] = text;
  }
  const kept = rows.filter((row) => Object.entries(row).some(([column, text]) => column !== "path" && text));
  const columns = [...new Set([...data.columns, ...kept.flatMap(Object.keys)])];
  const guarded = (text) => text.replace(/(^|[;\t\r\n])('*\s*[=+\-@＝＋－＠])/g, "$1'$2");
  const line = (cells) => `${cells.map((text) => `"${guarded(text).replaceAll('"', '""')}"`).join(",")}\r\n`;
  return `\ufeff${line(columns)}${kept.map((row) => line(columns.map((column) => row[column] ?? ""))).join("")}`;
}
