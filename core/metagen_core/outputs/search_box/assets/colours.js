// Tells whether the page around the box is dark.

const DARK_BELOW = 0.4;

/**
 * Calls back now, and whenever a theme or the system may have changed the page's colours.
 * @param {(isDark: boolean) => void} callback
 * @param {AbortSignal} signal
 */
export function watchColours(callback, signal) {
  const check = () => callback(isDark());
  const observer = new MutationObserver(check);
  observer.observe(document.documentElement, { attributes: true });
  observer.observe(document.body, { attributes: true });
  observer.observe(document.head, { attributes: true, childList: true, subtree: true }); // A style sheet is swapped.
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", check, { signal });
  document.head.addEventListener("load", check, { signal, capture: true });
  const afterTransition = (/** @type {Event} */ { target }) => {
    if (target === document.body || target === document.documentElement) check();
  };
  addEventListener("transitionend", afterTransition, { signal });
  check();
}

/** By the page's background, or else by its text, as where the background is a picture or the browser's own. */
function isDark() {
  const body = getComputedStyle(document.body);
  const root = getComputedStyle(document.documentElement);
  const background = lightnessOf(body.backgroundColor) ?? lightnessOf(root.backgroundColor);
  if (background !== undefined) return background < DARK_BELOW;
  return 1 - (lightnessOf(body.color) ?? 0) < DARK_BELOW;
}

/**
 * From 0 to 1, or undefined if the colour is mostly transparent. A canvas reads any notation.
 * @param {string} colour
 */
function lightnessOf(colour) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return undefined;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, opacity] = canvas.getImageData(0, 0, 1, 1).data;
  return opacity > 127 ? (0.3 * red + 0.59 * green + 0.11 * blue) / 255 : undefined;
}
