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

/** Notes a visitor's place in this page's history entry, and sets or removes its `?q=` if a query is given. */
export function remember(place, query) {
  const address = new URL(location);
  if (query) address.searchParams.set("q", query);
  else if (query === "") address.searchParams.delete("q");
  history.replaceState({ ...history.state, metagen: place }, "", address);
}

export const remembered = () => history.state?.metagen;

/** Calls back on `/` outside a field, and on Ctrl-K or Cmd-K. */
export function watchShortcuts(callback, signal) {
  const listener = (event) => {
    const [target] = event.composedPath();
    const isTyping = target.isContentEditable || target.matches?.("input, textarea, select");
    const withControl = event.ctrlKey || event.metaKey;
    if (withControl ? event.key?.toLowerCase() !== "k" || event.shiftKey || event.altKey : event.key !== "/" || isTyping) return;
    event.preventDefault();
    event.stopImmediatePropagation(); // A theme's own search may have the same keys.
    callback();
  };
  addEventListener("keydown", listener, { signal, capture: true });
}
