// The keys that put the cursor in the box.

const TEXT_FIELDS = "input:not([type=radio], [type=checkbox]), textarea, select";

/**
 * Calls back on Ctrl-K or Cmd-K, and outside a text field on `/` and any further keys.
 * @param {string[]} keys
 * @param {() => void} callback
 * @param {AbortSignal} signal
 */
export function watchShortcuts(keys, callback, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (!isShortcut(event, keys)) return;
    event.preventDefault();
    event.stopImmediatePropagation(); // A theme's own search may have the same keys.
    callback();
  };
  addEventListener("keydown", listener, { signal, capture: true });
}

/**
 * @param {KeyboardEvent} event
 * @param {string[]} keys
 */
function isShortcut(event, keys) {
  if (event.altKey) return false;
  if (event.ctrlKey || event.metaKey) return event.key?.toLowerCase() === "k" && !event.shiftKey;
  const [target] = event.composedPath();
  const isTyping = target instanceof HTMLElement && (target.isContentEditable || target.matches(TEXT_FIELDS));
  return !isTyping && ["/", ...keys].includes(event.key);
}
