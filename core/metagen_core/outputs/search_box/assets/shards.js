// Fetches the files of one build. Their folder is named after their content, so two builds never mix.

import { shardOf } from "./terms.js";

const FORMAT = 1;
const PATIENCE = 20_000;
const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

async function download(path, options) {
  const response = await fetch(new URL(path, import.meta.url), { signal: AbortSignal.timeout(PATIENCE), ...options });
  if (!response.ok) throw new Error(`metagen: ${path} gave status ${response.status}`);
  return response.json();
}

export class Shards {
  #files = new Map();

  static async open() {
    const manifest = await download("manifest.json", { cache: "no-cache" });
    if (manifest.version !== FORMAT) throw new Error("metagen: the site was rebuilt; reload the page");
    return Object.assign(new Shards(), { manifest });
  }

  /** The written forms that start or end with a key's letters: [form, documents, stems]. */
  async words(key) {
    const words = own(await this.#file(`w${shardOf(key, this.manifest.words)}`), key) ?? {};
    return Object.entries(words).map(([form, [count, ...stems]]) => [form, count, stems.length ? stems : [form]]);
  }

  /** [documents with the stem, gaps between their numbers, their codes] */
  async postings(stem) {
    return own(await this.#file(`s${shardOf(stem, this.manifest.stems)}`), stem) ?? [0, [], []];
  }

  async part(document, part) {
    const { group } = this.manifest;
    return part ? this.#file(`d${document}-${part}`) : (await this.#file(`d${Math.floor(document / group)}`))[document % group];
  }

  /** Documents are numbered language by language. */
  range(lang) {
    let start = 0;
    for (const [code, count] of this.manifest.languages) {
      if (code === lang) return [start, start + count];
      start += count;
    }
    return [0, 0];
  }

  #file(name) {
    if (!this.#files.has(name)) this.#files.set(name, download(`${this.manifest.build}/${name}.json`));
    return this.#files.get(name);
  }
}
