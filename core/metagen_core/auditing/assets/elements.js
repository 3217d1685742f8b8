// Makes and finds elements. The site's text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Makes a `div` of a class.
 * @param {string} className
 * @param {Node | string} child
 */
export function block(className, child) {
  return element("div", { className }, child);
}

/**
 * Makes a closed `details` element.
 * @param {string} summary
 * @param {Node[]} children
 */
export function foldedAway(summary, children) {
  const details = element("details", {}, element("summary", {}, summary));
  for (const child of children) details.append(child);
  return details;
}

/**
 * Returns the properties for an element that holds a document's own words.
 * @param {{lang: string}} row
 */
export function inItsLanguage(row) {
  return { lang: row.lang, dir: "auto" };
}

/**
 * Returns the first element that matches, which the report is known to have.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} parent
 */
export function find(selector, kind, parent = document) {
  const match = parent.querySelector(selector);
  if (match instanceof kind) return match;
  throw new Error(`The report has no ${selector}.`);
}

/**
 * Returns all the elements of one kind that match.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function findAll(selector, kind) {
  const matches = [];
  for (const match of document.querySelectorAll(selector)) {
    if (match instanceof kind) matches.push(match);
  }
  return matches;
}

/**
 * Gives an element the focus, and scrolls it to the top of the window.
 * @param {HTMLElement} target
 */
export function focusAtTheTop(target) {
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "start" });
}
