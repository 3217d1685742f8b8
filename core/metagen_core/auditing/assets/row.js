// One row of the table: the document, how a search engine shows it, the means to correct it, and its findings.

const OPEN_FINDINGS = 4;
/** The document that each line of the table shows. */
const rowOfLine = new WeakMap();

function rowFor(row, onEdit, isPrinted) {
  const cell = (label, ...children) => {
    const made = element("td", {}, ...children);
    made.dataset.label = label;
    return made;
  };
  if (row.isPrivate) {
    const reason = element("td", { className: "absent", colSpan: data.isBuilt ? 2 : 3 }, `Left out: ${row.reason}`);
    return element("tr", {}, element("td", {}, path("span", row.path), row.source && path("div", row.source, { className: "path quiet" })), reason);
  }
  const result = element("div", {});
  const standing = element("div", {});
  const redraw = () => {
    result.replaceChildren(preview(row, corrected(row)));
    standing.replaceChildren(...labelsFor(row).filter(Boolean));
  };
  const onChange = () => {
    redraw();
    onEdit();
  };
  redraw();
  const line = element(
    "tr",
    { tabIndex: -1 },
    element("td", {}, ...about(row, standing)),
    row.now && cell("Now", preview(row, row.now)),
    cell(data.isBuilt ? "In a search engine" : "After apply", result, !isPrinted && editor(row, onChange)),
    cell("Findings", ...findings(row, isPrinted)),
  );
  rowOfLine.set(line, row);
  return line;
}

const quiet = (text) => text && element("div", { className: "quiet" }, text);
const inItsLanguage = (row) => ({ lang: row.lang, dir: "auto" });

function corrected(row) {
  const shown = (field, text) => correction(row.path, field) || (filed(row.path, field) ? `(The ${field} from before the correction)` : text);
  return Object.fromEntries(Object.entries(row.after).map(([field, text]) => [field, shown(field, text)]));
}

/** A path that may break after each of its parts, and nowhere else while there is room. */
function path(tag, text, properties = {}) {
  const parts = text.split(/(?<=[/_])/).flatMap((part) => [part, element("wbr", {})]);
  return element(tag, { className: "path", ...properties }, ...parts);
}

/** Its links lead to the built file, the source and the published page, as far as there are any. */
function about(row, standing) {
  const live = data.siteUrl && data.siteUrl + row.url;
  const source = row.source && data.sources + row.source.split("/").map(encodeURIComponent).join("/");
  const href = data.files ? data.files + row.file : source || live;
  const line = (className, child) => element("div", { className }, child);
  return [
    href ? path("a", row.path, { href }) : path("span", row.path),
    source && line("quiet", path("a", row.source, { href: source })),
    live && href !== live && line("quiet published", element("a", { href: live }, "Published page")),
    standing,
    row.reason && quiet(`Not indexed: ${row.reason}`),
    Object.hasOwn(data.pictures, row.path) && picture(row),
  ];
}

/** What is left to review in a row, or that it has been. */
function labelsFor(row) {
  const label = (className, text) => element("div", { className }, text);
  const open = toReview(row).map((field) => {
    const typed = correction(row.path, field);
    if (typed) return label("weak", `Your ${field} ${faultIn(typed, field)}`);
    return label("weak", row.weak.includes(field) ? `Weak ${field}` : "Suggested by a model");
  });
  if (open.length || !isCorrected(row)) return open;
  return [label("done", row.weakness || row.isSuggested ? "Reviewed" : "Corrected")];
}

/** A PDF's first page, which a click shows at its full size. */
function picture(row) {
  const image = () => element("img", { src: data.pictures[row.path], alt: `The first page of ${row.path}` });
  const enlarged = element("div", { className: "enlarged", popover: "auto" }, image());
  const button = element("button", { type: "button", className: "picture", title: "Enlarge", popoverTargetElement: enlarged }, image());
  return element("div", {}, button, enlarged);
}

function preview(row, { title, description, keywords, date }) {
  const shown = (className, text) => element("div", { className, ...inItsLanguage(row) }, text);
  const absent = (text) => element("div", { className: "absent" }, text);
  return element(
    "div",
    { className: "result" },
    shown("result-title", cut(title, data.limits.title) || row.path),
    quiet(date === NO_DATE ? "" : date),
    description ? shown("result-description", cut(description, data.limits.description)) : absent("No description"),
    keywords ? shown("quiet", cut(keywords, 255)) : absent("No keywords"),
  );
}

function findings(row, isPrinted) {
  const items = row.findings.map(([rule, message, suggestion]) => {
    const isMended = !data.isBuilt && !row.rulesAfter.includes(rule);
    const name = element("b", { className: isMended ? "" : "poor-text" }, rule);
    if (isMended) return element("p", {}, name, !isPrinted && element("span", { className: "quiet" }, " apply mends it"));
    if (rule.endsWith("-weak")) return element("p", {}, name);
    return element("p", {}, name, ` ${message}`, !isPrinted && quiet(suggestion && `Would write: ${suggestion}`));
  });
  const rest = isPrinted ? [] : items.splice(OPEN_FINDINGS);
  const more = rest.length > 0 && element("details", {}, element("summary", {}, `${count(rest.length)} more`));
  if (more) for (const item of rest) more.append(item);
  return items.length ? [...items, more] : ["None"];
}
