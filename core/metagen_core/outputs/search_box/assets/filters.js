// Narrows the matches down to a section, a tag, a type or a year.

/**
 * @import {Match} from "./rank.js"
 * @import {Sets} from "./shards.js"
 */

export const FILTERS = ["section", "tag", "type", "year"];

export class Filters {
  #sets;
  /** @type {Map<string, Set<number>[]>} For each filter that is set, the documents of each of its chosen values. */
  #chosen = new Map();

  /**
   * @param {Record<string, Sets>} sets
   * @param {Record<string, unknown>} options A value, or a list of them, for each filter that is set.
   */
  constructor(sets, options) {
    this.#sets = sets;
    for (const name of FILTERS.filter((filter) => options[filter])) {
      const values = [options[name]].flat().map((value) => String(value).toLowerCase());
      const entries = [...sets[name]].filter(([value]) => values.includes(value.toLowerCase()));
      const documents = entries.map(([, numbers]) => numbers);
      this.#chosen.set(name, documents);
    }
  }

  /**
   * The matches that pass.
   * @param {Match[]} matches
   * @param {string} [ignored] The name of a filter that does not count.
   */
  narrowed(matches, ignored) {
    const active = [...this.#chosen].filter(([name]) => name !== ignored);
    return matches.filter(({ number }) => active.every(([, sets]) => sets.some((set) => set.has(number))));
  }

  /**
   * For each filter, the values that would leave a match, with the other filters as they are.
   * @param {Match[]} matches
   */
  choices(matches) {
    /** @type {Record<string, string[]>} */
    const choices = {};
    for (const name of FILTERS) {
      const left = this.narrowed(matches, name);
      const entries = [...this.#sets[name]].filter(([, numbers]) => left.some(({ number }) => numbers.has(number)));
      choices[name] = entries.map(([value]) => value);
    }
    choices.year.reverse();
    return choices;
  }
}
