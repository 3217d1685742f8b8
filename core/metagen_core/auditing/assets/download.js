// The download: the file of corrections as the report found it, with the reviewer's edits put in.

const guarded = (text) => text.replace(/(^|[;\t\r\n])('*\s*[=+\-@＝＋－＠])/g, "$1'$2");

function correctionsCsv() {
  const rows = structuredClone(file.rows);
  for (const edit of pendingEdits()) {
    for (const row of rowsToChange(rows, edit)) row.cells[file.header.indexOf(`new_${edit.field}`)] = guarded(edit.text);
  }
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const line = (cells) => `${cells.map(quoted).join(file.delimiter)}\r\n`;
  return `\ufeff${file.title}${line(file.header)}${rows.map((row) => line(row.cells)).join("")}`;
}

/** Those that correct the field already, so that they go on agreeing. Else a person's row, which is added if need be. */
function rowsToChange(rows, { path, name, field }) {
  const own = rows.filter((row) => row.documents.includes(path));
  const correcting = own.filter((row) => row.corrects.includes(field));
  if (correcting.length) return correcting;
  const personal = own.find((row) => !row.isSuggestion && row.documents.length === 1);
  if (personal) return [personal];
  const cells = file.header.map((column) => (column === "path" ? guarded(name ?? path) : ""));
  rows.push({ cells, documents: [path], corrects: [] });
  return rows.slice(-1);
}

const downloadButton = document.getElementById("download");
const encodingCheck = document.getElementById("encoding");

/** Offers the download only where it can take the file's place without loss. */
function showDownload() {
  const outdated = document.getElementById("outdated");
  outdated.hidden = !isOutdated();
  const link = outdated.querySelector("a");
  link.textContent = `the report of ${new Date(newestReport.made).toLocaleString()}`;
  if (/^(?:file|https?):/.test(newestReport.address)) link.href = newestReport.address;
  downloadButton.disabled = isOutdated() || (Boolean(file.guess) && !encodingCheck.querySelector("input").checked);
}

function showEditsSetAside(onChange) {
  const button = (label, action) => {
    const made = element("button", { type: "button" }, label);
    made.addEventListener("click", () => {
      action();
      onChange();
    });
    return made;
  };
  const items = editsSetAside().map((edit) =>
    element(
      "li",
      {},
      `${edit.name ?? edit.path}, ${edit.field}: ${edit.text ? `“${edit.text}”` : "no correction"} `,
      button("Put it back", () => correct(edit, edit.field, edit.text)),
      " ",
      button("Discard it", () => discard(edit)),
    ),
  );
  const box = document.getElementById("set-aside");
  box.hidden = !items.length;
  box.querySelector("ol").replaceChildren(...items);
}

if (file.guess) {
  const [encoding, word] = file.guess;
  encodingCheck.hidden = false;
  encodingCheck.querySelector("span").textContent = `${file.name} was read as ${encoding}, and “${word}” is right. Download it as UTF-8.`;
  encodingCheck.addEventListener("input", showDownload);
}

downloadButton.addEventListener("click", () => {
  readStore();
  showDownload();
  if (downloadButton.disabled) return;
  const href = URL.createObjectURL(new Blob([correctionsCsv()], { type: "text/csv" }));
  noteDownload();
  element("a", { href, download: file.name }).click();
});
