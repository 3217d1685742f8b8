// The lists from which a visitor chooses a filter or the order.

import { element } from "./elements.js";
import { FILTERS } from "./filters.js";

/** @import {Say} from "./options.js" */

export const CONTROLS = [...FILTERS, "sort"];

export class Controls {
  #say;
  #selects;

  /**
   * @param {string[]} names Those that the visitor may set.
   * @param {Say} say
   */
  constructor(names, say) {
    this.#say = say;
    this.#selects = names.map((name) => {
      const label = say(name === "sort" ? "order" : `${name}s`);
      return element("select", { name, hidden: "", "aria-label": label });
    });
    this.element = element("div", { class: "filters" }, ...this.#selects);
  }

  /** What the visitor has chosen, by the name of each control. */
  get chosen() {
    return Object.fromEntries(this.#selects.map(({ name, value }) => [name, value]));
  }

  get isFiltering() {
    return FILTERS.some((name) => this.chosen[name]);
  }

  /**
   * Sets all the controls. The next answer gives them their other values.
   * @param {Record<string, string>} values
   */
  choose(values) {
    for (const select of this.#selects) {
      const value = values[select.name] ?? "";
      select.replaceChildren(new Option(value, value));
    }
  }

  /**
   * Gives each control its values, and shows it if there is something to choose.
   * @param {Record<string, string[]>} choices
   */
  offer(choices) {
    for (const select of this.#selects) {
      if (select.name === "sort") this.#offerOrders(select, choices.year ?? []);
      else this.#offerValues(select, choices[select.name] ?? []);
    }
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string[]} values
   */
  #offerValues(select, values) {
    const chosen = select.value;
    const all = [...new Set([...values, chosen])].filter(Boolean);
    const options = all.map((value) => new Option(this.#labelOf(select.name, value), value));
    select.replaceChildren(new Option(this.#say(`${select.name}s`), ""), ...options);
    select.value = chosen;
    // Every page has one type, but only some have a given tag, section or year.
    const fewest = select.name === "type" ? 2 : 1;
    select.hidden = !chosen && all.length < fewest;
  }

  /**
   * @param {string} filter
   * @param {string} value
   */
  #labelOf(filter, value) {
    if (filter !== "type") return value;
    const labels = new Map([
      ["html", this.#say("pages")],
      ["pdf", "PDF"],
      ["office", this.#say("office")],
    ]);
    return labels.get(value) ?? value;
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string[]} years Those of the hits. Without any there is nothing to sort by.
   */
  #offerOrders(select, years) {
    const chosen = select.value === "date" ? "date" : "";
    select.replaceChildren(new Option(this.#say("best"), ""), new Option(this.#say("newest"), "date"));
    select.value = chosen;
    select.hidden = !years.length;
  }
}
