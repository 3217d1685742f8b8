// Connects the controls, the address and the table.

const PAGE = 50;
const filters = document.getElementById("filters");
const all = (selector) => document.querySelectorAll(selector);
let view;

function draw(isPrinted = false) {
  const rows = rowsIn(view);
  const pages = Math.max(Math.ceil(rows.length / PAGE), 1);
  const page = Math.min(Math.max(Math.trunc(Number(view.page)) || 1, 1), pages);
  const [start, end] = isPrinted ? [0, rows.length] : [(page - 1) * PAGE, Math.min(page * PAGE, rows.length)];
  const body = element("tbody", {});
  for (const row of rows.slice(start, end)) body.append(rowFor(row, showEdits, isPrinted));
  document.querySelector("#table tbody").replaceWith(body);
  const range = rows.length ? `${count(start + 1)} to ${count(end)} of ${count(rows.length)}` : "No document matches.";
  for (const line of all(".range")) line.textContent = range;
  for (const button of all("[data-step]")) {
    button.value = page + Number(button.dataset.step);
    button.ariaDisabled = button.value < 1 || button.value > pages;
  }
  for (const { dataset, parentElement } of all("th [data-sort]")) {
    const directions = dataset.sort === "findings" ? ["descending", "ascending"] : ["ascending", "descending"];
    parentElement.ariaSort = directions[[dataset.sort, `-${dataset.sort}`].indexOf(view.sort)] ?? null;
  }
}

function showEdits() {
  const documents = new Set(pendingEdits().map((edit) => edit.path)).size;
  const left = data.rows.filter((row) => stillWeak(row).length).length;
  const warning = documents && !isKept ? " This browser does not keep them, so download before you leave." : "";
  document.getElementById("edits").textContent = `${count(documents)} corrected here, ${count(left)} weak to go.${warning}`;
  showDownload();
  showEditsSetAside(followAddress);
}

function showTheTable() {
  const heading = document.getElementById("documents");
  heading.focus({ preventScroll: true });
  heading.scrollIntoView({ block: "start" });
}

function followAddress() {
  view = viewInAddress();
  for (const control of filters.elements) control.value = view[control.name];
  draw();
  showEdits();
}

/** Typing changes the address in place. Any other step can be taken back. */
function go(change, isTyping = false) {
  const replaces = isTyping && view.text;
  view = { ...view, page: "1", ...change };
  history[replaces ? "replaceState" : "pushState"](null, "", addressOf(view));
  for (const control of filters.elements) if (control.value !== view[control.name]) control.value = view[control.name];
  draw();
}

filters.addEventListener("input", ({ target }) => go({ [target.name]: target.value }, target.name === "text"));
filters.addEventListener("submit", (event) => event.preventDefault());
for (const button of all("[data-sort]")) {
  const key = button.dataset.sort;
  button.addEventListener("click", () => go({ sort: view.sort === key ? `-${key}` : key }));
}
for (const button of all("[data-step]")) {
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    go({ page: button.value });
    showTheTable();
  });
}
for (const link of all("a[href^='#']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go({ ...DEFAULT_VIEW, ...Object.fromEntries(new URLSearchParams(link.hash.slice(1))) });
    showTheTable();
  });
}
addEventListener("storage", () => {
  readStore();
  followAddress();
});
for (const time of all("time")) time.textContent = new Date(time.dateTime).toLocaleString();
addEventListener("popstate", followAddress);
const toolbarElement = document.querySelector(".toolbar");
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--toolbar-height", `${toolbarElement.offsetHeight}px`);
}).observe(toolbarElement);
addEventListener("pageshow", (event) => event.persisted && followAddress());
addEventListener("beforeprint", () => {
  for (const details of all("details.summary")) details.open = true;
  draw(true);
});
addEventListener("afterprint", () => draw());
followAddress();
// An address that someone has sent opens at its rows. After Back or a reload, the browser restores the place itself.
if (location.hash.length > 1 && performance.getEntriesByType("navigation")[0]?.type === "navigate") showTheTable();
