// Which rows the table shows, in what order. The view is kept in the address, so that it can be sent.

const DEFAULT_VIEW = { text: "", show: "", folder: "", rule: "", type: "", sort: "weak", page: "1" };
const allRows = [...data.rows, ...data.private.map((row) => ({ ...row, isPrivate: true, weak: [], findings: [], rulesAfter: [] }))];
const collate = new Intl.Collator(undefined, { numeric: true }).compare;
const ORDERS = {
  weak: (a, b) => b.weakness - a.weakness || Number(b.isSuggested) - Number(a.isSuggested),
  path: (a, b) => collate(a.path, b.path),
  title: (a, b) => collate(a.after.title, b.after.title),
  findings: (a, b) => b.findings.length - a.findings.length,
};
const SHOWN = {
  "": (row, view) => !(row.isPrivate && view.folder), // A folder lists as many as the chart counts.
  weak: (row) => row.weakness,
  "weak-title": (row) => row.weak.includes("title"),
  "weak-description": (row) => row.weak.includes("description"),
  suggested: (row) => row.isSuggested,
  corrected: (row) => ["title", "description", "keywords", "date"].some((field) => correction(row.path, field)),
  findings: (row) => row.findings.length,
  left: (row) => row.rulesAfter.length,
  unindexed: (row) => row.reason,
};

const viewInAddress = () => ({ ...DEFAULT_VIEW, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });

function addressOf(view) {
  return `#${new URLSearchParams(Object.entries(view).filter(([name, value]) => value !== DEFAULT_VIEW[name]))}`;
}

function rowsIn(view) {
  const [isShown, hasText] = [Object.hasOwn(SHOWN, view.show) ? SHOWN[view.show] : SHOWN[""], textTest(view.text)];
  const rows = allRows.filter(
    (row) =>
      isShown(row, view) &&
      (!view.folder || row.folder === view.folder) &&
      (!view.rule || row.findings.some(([rule]) => rule === view.rule) || row.rulesAfter.includes(view.rule)) &&
      (!view.type || row.type === view.type) &&
      hasText(row),
  );
  const [key, direction] = view.sort.startsWith("-") ? [view.sort.slice(1), -1] : [view.sort, 1];
  const order = Object.hasOwn(ORDERS, key) ? ORDERS[key] : ORDERS.weak;
  const documents = rows.filter((row) => !row.isPrivate).sort((a, b) => direction * order(a, b) || ORDERS.path(a, b));
  return [...documents, ...rows.filter((row) => row.isPrivate)];
}

function textTest(text) {
  const pasted = /^\s*(?:https?|file):/i.test(text) && rowAt(text.trim());
  if (pasted) return (row) => row === pasted;
  const words = folded(text).split(/\s+/).map((word) => word.replace(/^\//, "")).filter(Boolean);
  return (row) => {
    row.words ??= folded([row.path, row.url, row.source, ...Object.values({ ...row.now }), ...Object.values({ ...row.after })].join(" "));
    return words.every((word) => row.words.includes(word));
  };
}

/** The row whose path makes up most of an address's end. The site may stand under any host and folder. */
function rowAt(address) {
  let path;
  try {
    path = decodeURIComponent(new URL(address).pathname);
  } catch {
    return undefined;
  }
  const bare = (name) => `/${name}`.replace(/\/(?:index\.html?)?$/i, "").replace(/^\/+/, "/");
  const isHome = bare(path) === "" || bare(path) === "/" || address.startsWith(data.siteUrl || "\n");
  const matches = allRows.filter((row) => bare(path).endsWith(bare(row.path)) && (bare(row.path) || isHome));
  return matches.sort((a, b) => bare(b.path).length - bare(a.path).length)[0];
}
