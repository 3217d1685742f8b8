// Keeps a search in the address, and a visitor's place in the results for when they come back.

/**
 * @typedef {object} Bookmark Where a visitor was when they opened a hit.
 * @property {number} box Its number among the page's boxes.
 * @property {string} query
 * @property {Record<string, string>} chosen
 * @property {number} limit
 * @property {number} active
 * @property {number} scroll
 */

/**
 * Sets parameters of the address, and takes out those that are empty.
 * @param {Record<string, string>} parameters
 */
export function showInAddress(parameters) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

/** Whether the page was loaded by Back or Forward. */
export function cameBack() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "back_forward";
}

/**
 * Notes a bookmark for the present address. Not in the history's own state, which themes overwrite.
 * @param {Bookmark} bookmark
 */
export function remember(bookmark) {
  withStorage((key) => sessionStorage.setItem(key, JSON.stringify(bookmark)));
}

/** @returns {Bookmark | undefined} It stays until it is forgotten, since the visitor may go Forward and Back again. */
export function recall() {
  return withStorage((key) => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined);
}

export function forget() {
  withStorage((key) => sessionStorage.removeItem(key));
}

/**
 * @template Result
 * @param {(key: string) => Result} use
 */
function withStorage(use) {
  try {
    return use(`metagen ${location.href}`);
  } catch {
    return undefined; // The visitor has turned it off.
  }
}
