// One row of the table: the document, how a search engine shows it, the means to correct it, and its findings.

const OPEN_FINDINGS = 4;

function rowFor(row, onEdit, isPrinted) {
  const cell = (label, ...children) => {
    const made = element("td", {}, ...children);
    made.dataset.label = label;
    return made;
  };
  if (row.isPrivate) {
    const reason = element("td", { className: "absent", colSpan: data.isBuilt ? 2 : 3 }, `Left out: ${row.reason}`);
    return element("tr", {}, element("td", {}, row.path, quiet(row.source)), reason);
  }
  const result = element("div", {}, preview(row, corrected(row)));
  const redraw = () => {
    result.replaceChildren(preview(row, corrected(row)));
    line.classList.toggle("reviewed", isReviewed(row));
    for (const label of line.querySelectorAll("[data-field]")) label.hidden = !toReview(row).includes(label.dataset.field);
  };
  const onChange = () => {
    redraw();
    onEdit();
  };
  const line = element(
    "tr",
    {},
    element("td", {}, ...about(row)),
    row.now && cell("Now", preview(row, row.now)),
    cell(data.isBuilt ? "In a search engine" : "After apply", result, !isPrinted && editor(row, onChange)),
    cell("Findings", ...findings(row, isPrinted)),
  );
  redraw();
  return line;
}

/** The weak fields that have no correction yet. */
const toReview = (row) => row.weak.filter((field) => !correction(row.path, field));
const isReviewed = (row) => !toReview(row).length && (!row.isSuggested || Boolean(correction(row.path, "description")));

const quiet = (text) => text && element("div", { className: "quiet" }, text);
const inItsLanguage = (row) => ({ lang: row.lang, dir: "auto" });

function corrected(row) {
  const shown = (field, text) => correction(row.path, field) || (filed(row.path, field) ? `(The ${field} from before the correction)` : text);
  return Object.fromEntries(Object.entries(row.after).map(([field, text]) => [field, shown(field, text)]));
}

function about(row) {
  const live = data.siteUrl && data.siteUrl + row.url;
  const href = data.files ? data.files + row.file : live;
  return [
    href ? element("a", { href }, row.path) : row.path,
    quiet(row.source),
    data.files && live && element("div", { className: "quiet" }, element("a", { href: live }, "Published page")),
    ...row.weak.map(weakLabel),
    row.isSuggested && element("div", { className: "weak" }, "Suggested by a model"),
    (row.weakness || row.isSuggested) && element("div", { className: "done" }, "Reviewed"),
    row.reason && quiet(`Not indexed: ${row.reason}`),
    Object.hasOwn(data.pictures, row.path) && picture(row),
  ];
}

function weakLabel(field) {
  const label = element("div", { className: "weak" }, `Weak ${field}`);
  label.dataset.field = field;
  return label;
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
    if (isMended && !isPrinted) return element("p", {}, name, element("span", { className: "quiet" }, " apply mends it"));
    return element("p", {}, name, ` ${message}`, quiet(suggestion && `Would write: ${suggestion}`));
  });
  const rest = isPrinted ? [] : items.splice(OPEN_FINDINGS);
  const more = rest.length > 0 && element("details", {}, element("summary", {}, `${count(rest.length)} more`));
  if (more) for (const item of rest) more.append(item);
  return items.length ? [...items, more] : ["None"];
}
