// Makes elements. The site's text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * A text with some ranges of it marked.
 * @param {string} className
 * @param {string} text
 * @param {[number, number][]} marks
 */
export function highlighted(className, text, marks) {
  const span = element("span", { class: className });
  let done = 0;
  for (const [start, end] of marks) {
    span.append(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  span.append(text.slice(done));
  return span;
}
