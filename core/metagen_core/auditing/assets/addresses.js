// Finds the document whose address a reviewer has pasted into the filter.

/** @import { Row } from "./data.js" */
import { allRows, data } from "./data.js";

const STARTS_WITH_A_SCHEME = /^(?:https?|file):/i;
const STARTS_WITH_A_HOST = /^(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?\/\S*$|^localhost[:/]/i;
/** What an address may have or lack at its end, and still lead to the same page. */
const OPTIONAL_ENDING = /(?:\/(?:index\.html?)?|\.html)$/i;

/**
 * The symbolic links to each file or folder, by its path.
 * @type {Map<string, string[]>}
 */
const linksByTarget = new Map();
for (const [link, target] of Object.entries(data.aliases)) {
  const otherLinks = linksByTarget.get(target) ?? [];
  linksByTarget.set(target, [...otherLinks, link]);
}

/**
 * Returns a document's own path, and those that lead to it through a symbolic link.
 * @param {Row} row
 */
export function pathsOf(row) {
  const paths = [row.path];
  const parts = row.path.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const links = linksByTarget.get(parts.slice(0, depth).join("/")) ?? [];
    for (const link of links) paths.push([link, ...parts.slice(depth)].join("/"));
  }
  return paths;
}

/**
 * Returns the row that a text is the address of, if there is one.
 * It is the row whose path makes up most of the address's end, since the site may stand under any host and folder.
 * @param {string} text
 */
export function rowAt(text) {
  let path;
  try {
    path = barePathIn(asAddress(text));
  } catch {
    return undefined; // The text is no address.
  }
  const isHome = path === "" || (data.siteUrl !== "" && path === barePathIn(data.siteUrl));
  let bestRow;
  let longestMatch = -1;
  for (const row of allRows) {
    for (const ending of pathsOf(row).map(barePath)) {
      const fits = ending ? path.endsWith(ending) : isHome;
      if (fits && ending.length > longestMatch) {
        bestRow = row;
        longestMatch = ending.length;
      }
    }
  }
  return bestRow;
}

/**
 * Returns a text as a full address, or an empty string if it is none. It may lack its scheme, as in example.org/news/.
 * @param {string} text
 */
function asAddress(text) {
  if (STARTS_WITH_A_SCHEME.test(text)) return text;
  const siteHost = data.siteUrl.split("/")[2];
  const hasHost = STARTS_WITH_A_HOST.test(text) || text === siteHost;
  return text && hasHost ? `https://${text}` : "";
}

/**
 * Returns a path in the one form in which paths are compared: "news/index.html" becomes "/news".
 * @param {string} path
 */
function barePath(path) {
  return `/${path}`.replace(OPTIONAL_ENDING, "").replace(/^\/+/, "/");
}

/**
 * Returns the bare path of an address, which is empty for a host's home page. Throws if the address is not valid.
 * @param {string} address
 */
function barePathIn(address) {
  const path = barePath(decodeURIComponent(new URL(address).pathname));
  return path === "/" ? "" : path;
}
