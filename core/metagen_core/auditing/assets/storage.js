// Reads and writes the browser's local storage, which may be full or turned off.

let hasFailed = false;

/** Whether the browser keeps what this page stores, as far as has been seen. */
export function isStorageWorking() {
  return !hasFailed;
}

/**
 * Waits until the storage is safe to use. Listening for its events is a use too.
 * In Chromium, a page from a file that uses it at once sometimes gets an empty one, which keeps nothing. That no longer
 * happens once the browser has answered a question from the page.
 */
export async function storageReady() {
  await navigator.storage?.persisted().catch(() => false);
}

/**
 * Returns the value that is stored under a key, or null.
 * @param {string} key
 * @returns {unknown}
 */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    hasFailed = true;
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    hasFailed = true;
  }
}

/**
 * Deletes what is stored under a key, unless storing has failed.
 * @param {string} key
 */
export function forget(key) {
  if (!hasFailed) localStorage.removeItem(key);
}
