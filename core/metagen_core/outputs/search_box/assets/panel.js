// The panel under the input: the status, the filters, the list of hits and its buttons.

import { element } from "./elements.js";
import { optionsFor } from "./options.js";

/**
 * @import {Controls} from "./controls.js"
 * @import {Hit} from "./hits.js"
 * @import {Wording} from "./options.js"
 */

export class Panel {
  #status = element("p", { role: "status" });
  /** @type {Set<string>} The addresses of the pages that are listed. */
  #pages = new Set();
  /** A way out of a poor answer: another spelling, or the same words without the filters. */
  advice = element("button", { type: "button", class: "advice", hidden: "" });

  /**
   * @param {Controls} controls
   * @param {string} label
   * @param {string} moreLabel
   */
  constructor(controls, label, moreLabel) {
    this.list = element("div", { id: "hits", role: "listbox", "aria-label": label, hidden: "" });
    this.more = element("button", { type: "button", hidden: "" }, moreLabel);
    const parts = [this.#status, this.advice, controls.element, this.list, this.more];
    this.element = element("div", { class: "panel closed", part: "results", tabindex: "-1" }, ...parts);
  }

  get options() {
    return [...this.list.querySelectorAll("a")];
  }

  get hitCount() {
    return this.#pages.size;
  }

  get status() {
    return this.#status.textContent;
  }

  get isClosed() {
    return this.element.classList.contains("closed");
  }

  /** @param {string} status */
  tell(status) {
    if (this.element.firstChild !== this.#status) this.element.prepend(this.#status);
    this.#status.textContent = status;
  }

  /**
   * Shows a status at the end of the list, where the visitor who asked for more is looking.
   * @param {string} status
   */
  tellAtTheEnd(status) {
    this.more.before(this.#status);
    this.#status.textContent = status;
    this.more.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} advice Nothing hides the button. */
  advise(advice) {
    this.advice.textContent = advice;
    this.advice.hidden = !advice;
  }

  clear() {
    this.#pages.clear();
    this.list.replaceChildren();
    this.element.scrollTop = 0;
  }

  /**
   * Adds the hits that are not listed yet.
   * @param {Hit[]} hits
   * @param {number} total
   * @param {Wording} wording
   */
  add(hits, total, wording) {
    for (const hit of hits) {
      const [page] = hit.url.split("#");
      if (this.#pages.has(page)) continue;
      this.#pages.add(page);
      this.list.append(...optionsFor(hit, wording));
    }
    this.list.hidden = !this.hitCount;
    this.more.hidden = this.hitCount >= total;
  }
}
