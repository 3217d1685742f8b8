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
  corrected: (row) => isCorrected(row),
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
  const pasted = rowAt(text.trim());
  if (pasted) return (row) => row === pasted;
  const words = folded(text).split(/\s+/).map((word) => word.replace(/^\//, "")).filter(Boolean);
  return (row) => {
    const values = [...Object.values({ ...row.now }), ...Object.values({ ...row.after })];
    row.words ??= folded([row.url, row.source, ...pathsOf(row), ...values].join(" "));
    const typed = folded(["title", "description", "keywords"].map((field) => correction(row.path, field)).join(" "));
    return words.every((word) => row.words.includes(word) || typed.includes(word));
  };
}

/** By the path that they lead to: the symbolic links to a file or a folder. */
const linksTo = new Map();
for (const [link, target] of Object.entries(data.aliases)) linksTo.set(target, [...(linksTo.get(target) ?? []), link]);

/** A document's own path, and those through a symbolic link. */
function pathsOf(row) {
  const paths = [row.path];
  const steps = row.path.split("/");
  for (let depth = 1; depth <= steps.length; depth++) {
    for (const link of linksTo.get(steps.slice(0, depth).join("/")) ?? []) paths.push([link, ...steps.slice(depth)].join("/"));
  }
  return paths;
}

/** A full address, if the text is one. It may lack its scheme, as in example.org/news/. */
function asAddress(text) {
  if (/^(?:https?|file):/i.test(text)) return text;
  const ownHost = data.siteUrl.split("/")[2];
  const hasHost = /^(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?\/\S*$|^localhost[:/]/i.test(text) || text === ownHost;
  return text && hasHost ? `https://${text}` : "";
}

/** The row whose path makes up most of an address's end. The site may stand under any host and folder. */
function rowAt(text) {
  const bare = (name) => `/${name}`.replace(/(?:\/(?:index\.html?)?|\.html)$/i, "").replace(/^\/+/, "/");
  const pathIn = (address) => bare(decodeURIComponent(new URL(address).pathname)).replace(/^\/$/, "");
  let path;
  try {
    path = pathIn(asAddress(text));
  } catch {
    return undefined;
  }
  const isHome = path === "" || (data.siteUrl && path === pathIn(data.siteUrl));
  let best;
  let longest = -1;
  for (const row of allRows) {
    for (const ending of pathsOf(row).map(bare)) {
      const fits = ending ? path.endsWith(ending) : isHome;
      if (fits && ending.length > longest) [best, longest] = [row, ending.length];
    }
  }
  return best;
}
