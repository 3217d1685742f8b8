// Fetches the files of one build. Their folder is named after their content, so two builds never mix.

import { hashOf, hashOfTwo, listKeys } from "./terms.js";

/**
 * @typedef {object} Word A written form that the site has.
 * @property {string} form
 * @property {number} count How many parts of documents have its stem.
 * @property {string[]} stems
 *
 * @typedef {object} Posting A stem in one part of one document.
 * @property {number} number The document's.
 * @property {number} part
 * @property {number} impact How much the stem is used there, from 0 to 63.
 * @property {number} forms The bits of the forms in which it is used.
 * @property {number} titleTerms The title's number of words if the stem is in it, or else 0.
 *
 * @typedef {[anchor: string, heading: string, text: string, kind: number]} Section
 *
 * @typedef {object} About What a hit shows of a document.
 * @property {string} url
 * @property {string} type
 * @property {string} lang
 * @property {string} title
 * @property {string} description
 * @property {string} section
 * @property {string[]} tags
 * @property {string} [date]
 * @property {string} [date_precision]
 *
 * @typedef {About & {sections: Section[]}} Part
 * @typedef {Map<number, number[]>} Parts Some parts, by the number of their document.
 * @typedef {Map<string, Set<number>>} Sets The documents of each value.
 *
 * @typedef {object} Standing What sets some documents apart.
 * @property {Set<number>} copies Each follows its original.
 * @property {Set<number>} prints
 * @property {Sets} languages
 * @property {Sets} boosts
 */

const FORMAT = 3;
const TIMEOUT_MS = 8000;
const SLOT_BITS = 12;

export class Shards {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  /** @type {Standing | undefined} */
  #standing;
  /** @type {Record<string, Sets> | undefined} */
  #filters;
  #build;
  #stemFiles;
  #wordFiles;
  #neighbourBits;
  #documentsPerFile;

  static async open() {
    const manifest = await download("manifest.json", { cache: "no-cache" });
    if (manifest.version !== FORMAT) throw new Error("metagen: the site was rebuilt; reload the page");
    return new Shards(manifest);
  }

  /** @param {{build: string, documents: number, shards: number[]}} manifest */
  constructor({ build, documents, shards }) {
    this.documents = documents;
    this.#build = build;
    [this.#stemFiles, this.#wordFiles, this.#neighbourBits, this.#documentsPerFile] = shards;
  }

  /**
   * The written forms that start or end with a key's letters.
   * @param {string} key
   * @returns {Promise<Word[]>}
   */
  async words(key) {
    const words = ownValue(await this.#wordFile(key), key) ?? {};
    return Object.entries(words).map(([form, [count, ...stems]]) => ({
      form,
      count,
      stems: stems.length ? stems : [form],
    }));
  }

  /**
   * Words and phrases with their synonyms. Among them are all that start as the term does.
   * @param {string} term
   * @returns {Promise<[string, string[]][]>}
   */
  async synonyms(term) {
    const [start] = listKeys(term);
    const { synonyms = {} } = await this.#wordFile(start);
    return Object.entries(synonyms);
  }

  /**
   * @param {string} stem
   * @returns {Promise<Posting[]>}
   */
  async postings(stem) {
    const file = await this.#shard(`s${hashOf(stem) % this.#stemFiles}`);
    const [gaps, codes] = ownValue(file, stem) ?? [[], []];
    return numbersOf(gaps).map((number, at) => ({
      number,
      impact: codes[at] & 63,
      forms: (codes[at] >> 6) & 63,
      titleTerms: (codes[at] >> 12) & 15,
      part: codes[at] >> 16,
    }));
  }

  /**
   * The parts in which one word seems to follow another. Only a hash of the two is kept, so a few may be wrong.
   * @param {string} first
   * @param {string} second
   * @returns {Promise<Parts>}
   */
  async neighbours(first, second) {
    const bucket = hashOfTwo(first, second) >>> (32 - this.#neighbourBits - SLOT_BITS);
    const slot = bucket % 2 ** SLOT_BITS;
    const [gaps, parts] = await this.#shard(`n${bucket >> SLOT_BITS}`);
    const found = new Map();
    for (const [at, entry] of numbersOf(gaps).entries()) {
      const number = entry - slot * this.documents;
      if (number >= 0 && number < this.documents) found.set(number, [...(found.get(number) ?? []), parts[at]]);
    }
    return found;
  }

  /**
   * One part of a document. Part 0 is its title and other fields, which every part's file holds.
   * @param {number} document
   * @param {number} part
   * @returns {Promise<Part>}
   */
  async part(document, part) {
    if (part > 1) return this.#shard(`d${document}-${part}`);
    const firstParts = await this.#shard(`d${Math.floor(document / this.#documentsPerFile)}`);
    return firstParts[document % this.#documentsPerFile];
  }

  /** @returns {Promise<Standing>} */
  async standing() {
    const { copies, prints, languages, boosts } = await this.#shard("copies");
    this.#standing ??= {
      copies: setOf(copies),
      prints: setOf(prints),
      languages: setsOf(languages),
      boosts: setsOf(boosts),
    };
    return this.#standing;
  }

  /** @returns {Promise<Record<string, Sets>>} By the name of each filter. */
  async filters() {
    const filters = Object.entries(await this.#shard("filters"));
    this.#filters ??= Object.fromEntries(filters.map(([name, table]) => [name, setsOf(table)]));
    return this.#filters;
  }

  /** @returns {Promise<string[]>} Each document's date, or "". */
  dates() {
    return this.#shard("dates");
  }

  /**
   * Whether a term is a common English word. The file is a Bloom filter, which also says so of one in 800 others.
   * @param {string} term
   */
  async isEnglish(term) {
    const { probes, bits } = await this.#file("english.json");
    const bytes = atob(bits);
    for (let probe = 0; probe < probes; probe++) {
      const bit = hashOf(`${probe}${term}`) % (bytes.length * 8);
      if (!(bytes.charCodeAt(bit >> 3) & (1 << (bit % 8)))) return false;
    }
    return true;
  }

  /** @param {string} key */
  #wordFile(key) {
    return this.#shard(`w${hashOf(key) % this.#wordFiles}`);
  }

  /** @param {string} name */
  #shard(name) {
    return this.#file(`${this.#build}/${name}.json`);
  }

  /** @param {string} path */
  #file(path) {
    const file = this.#files.get(path) ?? download(path);
    this.#files.set(path, file);
    return file;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function download(path, options) {
  const response = await fetch(new URL(path, import.meta.url), { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
  if (!response.ok) throw new Error(`metagen: ${path} gave status ${response.status}`);
  return response.json();
}

/**
 * A visitor may well search for "constructor", which every object seems to have.
 * @param {Record<string, any>} table
 * @param {string} key
 */
function ownValue(table, key) {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/**
 * The gaps [2, 5, 1] give the numbers [2, 7, 8].
 * @param {number[]} gaps
 */
function numbersOf(gaps) {
  let number = 0;
  return gaps.map((gap) => {
    number += gap;
    return number;
  });
}

/** @param {number[]} gaps */
function setOf(gaps) {
  return new Set(numbersOf(gaps));
}

/**
 * @param {Record<string, number[]>} table
 * @returns {Sets}
 */
function setsOf(table) {
  return new Map(Object.entries(table).map(([value, gaps]) => [value, setOf(gaps)]));
}
