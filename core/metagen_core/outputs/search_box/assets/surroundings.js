// Fits the search box to the page around it: its colours, the room that there is, and the visitor's history.

const MARGIN = 8;

/** Calls back now, and whenever a theme or the system may have changed the page's colours. */
export function watchColours(callback, signal) {
  const check = () => callback(isDark());
  const observer = new MutationObserver(check);
  for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true });
  observer.observe(document.head, { attributes: true, childList: true, subtree: true }); // A style sheet is swapped.
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", check, { signal });
  document.head.addEventListener("load", check, { signal, capture: true });
  addEventListener("transitionend", ({ target }) => target.contains(document.body) && check(), { signal });
  check();
}

/** By the page's background, or else by its text, as where the background is a picture or the browser's own. */
function isDark() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const lightnessOf = (colour) => {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour; // A canvas reads any notation.
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, opacity] = canvas.getImageData(0, 0, 1, 1).data;
    return opacity > 127 ? (0.3 * red + 0.59 * green + 0.11 * blue) / 255 : undefined;
  };
  const [body, root] = [document.body, document.documentElement].map((one) => getComputedStyle(one));
  return (lightnessOf(body.backgroundColor) ?? lightnessOf(root.backgroundColor) ?? 1 - lightnessOf(body.color)) < 0.4;
}

/** Keeps a list that opens under a box on the screen. */
export function place(panel, box) {
  const { left, bottom } = box.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - panel.offsetWidth - MARGIN;
  panel.style.left = `${Math.max(Math.min(left, furthest), Math.min(left, MARGIN)) - left}px`;
  panel.style.setProperty("--room", `${Math.max(Math.min(innerHeight - bottom - 2 * MARGIN, 0.8 * innerHeight), 120)}px`);
}

/** Sets parameters of the address, and takes out those that are empty. */
export function showInAddress(parameters) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

/** Notes a visitor's place in a list. Not in the history's own state, which themes overwrite. */
export function remember(place) {
  withStorage((key) => sessionStorage.setItem(key, JSON.stringify({ ...place, hash: location.hash })));
}

/** The place that was noted on this page for one box. It is given once. */
export function recall(box, needsSameHash) {
  return withStorage((key) => {
    const place = JSON.parse(sessionStorage.getItem(key));
    if (place?.box !== box || (needsSameHash && place.hash !== location.hash)) return undefined;
    sessionStorage.removeItem(key);
    return place;
  });
}

export const cameBack = () => performance.getEntriesByType("navigation")[0]?.type === "back_forward";

function withStorage(use) {
  try {
    return use(`metagen ${location.pathname}${location.search}`);
  } catch {
    return undefined; // The visitor has turned it off.
  }
}

/** Calls back on Ctrl-K or Cmd-K, and outside a text field on `/` and any further keys. */
export function watchShortcuts(keys, callback, signal) {
  const listener = (event) => {
    const [target] = event.composedPath();
    const isTyping = target.isContentEditable || target.matches?.("input:not([type=radio], [type=checkbox]), textarea, select");
    const isOurs = event.ctrlKey || event.metaKey
      ? event.key?.toLowerCase() === "k" && !event.shiftKey && !event.altKey
      : !isTyping && !event.altKey && ["/", ...keys].includes(event.key);
    if (!isOurs) return;
    event.preventDefault();
    event.stopImmediatePropagation(); // A theme's own search may have the same keys.
    callback();
  };
  addEventListener("keydown", listener, { signal, capture: true });
}
