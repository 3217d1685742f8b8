const PAGE = 50;
const rows = JSON.parse(document.getElementById("data").textContent);
const filters = document.getElementById("filters");
const [previous, next] = ["previous", "next"].map((id) => document.getElementById(id));
const collate = new Intl.Collator(undefined, { numeric: true }).compare;
const orders = {
  path: (a, b) => collate(a.path, b.path),
  now: (a, b) => collate(a.now[0], b.now[0]),
  after: (a, b) => collate(a.after[0], b.after[0]),
  findings: (a, b) => a.findings.length - b.findings.length,
};
let shown = rows;
let start = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className ? { className } : {});
  made.append(...children);
  return made;
}

const cut = (text, length) => (text.length > length ? `${text.slice(0, length).replace(/\s+\S*$/, "")} …` : text);

function preview(label, path, [title, description, keywords]) {
  const cell = element(
    "td",
    "",
    element("div", "quiet", path.replace(/(^|\/)index\.html?$/, "").replaceAll("/", " › ")),
    element("div", "result-title", cut(title, 60) || path),
    element("div", description ? "" : "absent", cut(description, 160) || "No description"),
    element("div", keywords ? "quiet" : "absent", keywords ? `Keywords: ${cut(keywords, 120)}` : "No keywords"),
  );
  cell.dataset.label = label;
  for (const line of cell.children) line.dir = "auto";
  return cell;
}

function finding([rule, message, suggestion]) {
  const would = suggestion ? [element("p", "quiet", `Would write: ${suggestion}`)] : [];
  return element("details", "", element("summary", "", rule), element("p", "", message), ...would);
}

function draw() {
  const lines = shown.slice(start, start + PAGE).map(({ path, now, after, findings }) => {
    const more = findings.length > 20 ? [`and ${findings.length - 20} more`] : [];
    const found = element("td", "", ...(findings.length ? findings.slice(0, 20).map(finding) : ["None"]), ...more);
    found.dataset.label = "Findings";
    return element("tr", "", element("td", "", path), preview("Now", path, now), preview("After apply", path, after), found);
  });
  document.querySelector("tbody").replaceChildren(...lines);
  const [first, last, total] = [start + 1, start + lines.length, shown.length].map((n) => n.toLocaleString("en"));
  document.getElementById("count").textContent = lines.length ? `${first} to ${last} of ${total}` : "No document matches.";
  previous.ariaDisabled = start === 0;
  next.ariaDisabled = start + PAGE >= shown.length;
}

function filter() {
  const { text, rule, type } = Object.fromEntries(new FormData(filters));
  const words = text.toLowerCase().split(/\s+/);
  shown = rows.filter((row) => {
    row.words ??= [row.path, ...row.now, ...row.after].join(" ").toLowerCase();
    const hasRule = !rule || row.findings.some(([name]) => rule === "*" || name === rule);
    return hasRule && (!type || row.type === type) && words.every((word) => row.words.includes(word));
  });
  start = 0;
  draw();
}

for (const button of document.querySelectorAll("[data-sort]")) {
  button.addEventListener("click", () => {
    const [heading, key] = [button.parentElement, button.dataset.sort];
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : key === "findings";
    for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
    heading.ariaSort = descending ? "descending" : "ascending";
    rows.sort((a, b) => (descending ? -1 : 1) * orders[key](a, b));
    filter();
  });
}
for (const [button, step] of [[previous, -PAGE], [next, PAGE]]) {
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    start += step;
    draw();
    document.getElementById("documents").focus();
  });
}
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
rows.sort(orders.path);
filter();
