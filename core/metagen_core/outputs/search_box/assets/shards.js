// Fetches the files of one build. Their folder is named after their content, so two builds never mix.

import { hashOf, hashOfTwo } from "./terms.js";

const FORMAT = 2;
const PATIENCE = 8000;
const SLOT_BITS = 12;
const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

async function download(path, options) {
  const response = await fetch(new URL(path, import.meta.url), { signal: AbortSignal.timeout(PATIENCE), ...options });
  if (!response.ok) throw new Error(`metagen: ${path} gave status ${response.status}`);
  return response.json();
}

function numbersOf(gaps) {
  let number = 0;
  return gaps.map((gap) => (number += gap));
}

const setOf = (gaps) => new Set(numbersOf(gaps));
const setsOf = (table) => new Map(Object.entries(table).map(([value, gaps]) => [value, setOf(gaps)]));

export class Shards {
  #files = new Map();
  #build;
  #counts;

  static async open() {
    const manifest = await download("manifest.json", { cache: "no-cache" });
    if (manifest.version !== FORMAT) throw new Error("metagen: the site was rebuilt; reload the page");
    return new Shards(manifest);
  }

  constructor({ build, documents, shards: [stems, words, neighbourBits, group] }) {
    this.documents = documents;
    this.#build = build;
    this.#counts = { stems, words, neighbourBits, group };
  }

  /** The written forms that start or end with a key's letters: {form, count, stems}. */
  async words(key) {
    const words = own(await this.#file(`w${hashOf(key) % this.#counts.words}`), key) ?? {};
    return Object.entries(words).map(([form, [count, ...stems]]) => ({ form, count, stems: stems.length ? stems : [form] }));
  }

  /** The parts that have a stem: {number, impact, titleTerms, part}. */
  async postings(stem) {
    const [gaps, codes] = own(await this.#file(`s${hashOf(stem) % this.#counts.stems}`), stem) ?? [[], []];
    return numbersOf(gaps).map((number, at) => ({
      number, impact: codes[at] & 63, titleTerms: (codes[at] >> 6) & 15, part: codes[at] >> 10,
    }));
  }

  /** The parts in which one word seems to follow another, by document. */
  async neighbours(first, second) {
    const bucket = hashOfTwo(first, second) >>> (32 - this.#counts.neighbourBits - SLOT_BITS);
    const [gaps, parts] = await this.#file(`n${bucket >> SLOT_BITS}`);
    const found = new Map();
    numbersOf(gaps).forEach((entry, at) => {
      const number = entry - (bucket % 2 ** SLOT_BITS) * this.documents;
      if (number >= 0 && number < this.documents) found.set(number, [...(found.get(number) ?? []), parts[at]]);
    });
    return found;
  }

  /** Every part has the fields, which count as part 0. */
  async part(document, part) {
    const { group } = this.#counts;
    return part > 1 ? this.#file(`d${document}-${part}`) : (await this.#file(`d${Math.floor(document / group)}`))[document % group];
  }

  /** Sets of documents. A copy follows its original. */
  copies() {
    return this.#file("copies", ({ copies, prints, languages }) => ({
      copies: setOf(copies), prints: setOf(prints), languages: setsOf(languages),
    }));
  }

  /** For each filter, the documents of each value. */
  filters() {
    return this.#file("filters", (filters) => Object.fromEntries(Object.entries(filters).map(([name, table]) => [name, setsOf(table)])));
  }

  /** Each document's date, or "". */
  dates() {
    return this.#file("dates");
  }

  #file(name, read) {
    if (!this.#files.has(name)) this.#files.set(name, download(`${this.#build}/${name}.json`).then(read));
    return this.#files.get(name);
  }
}
