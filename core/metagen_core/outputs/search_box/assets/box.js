// The search box: an ARIA combobox.

import { watchColours } from "./colours.js";
import { CONTROLS, Controls } from "./controls.js";
import { primary } from "./copies.js";
import { element } from "./elements.js";
import { noResults, results } from "./engine.js";
import { float, sink } from "./floating.js";
import { cameBack, forget, recall, remember, showInAddress } from "./history.js";
import { Panel } from "./panel.js";
import { watchShortcuts } from "./shortcuts.js";
import { statusOf } from "./status.js";
import { WORDS } from "./words.js";

/**
 * @import {Results} from "./engine.js"
 * @import {Say} from "./options.js"
 *
 * @typedef {Results & {elsewhere: number}} Answer With the number of hits that the visitor's filters hide, if all.
 */

const TYPING_PAUSE_MS = 90;
const SLOW_ANSWER_MS = 400;
const NONE = -1;
/** Safari ends a composition before the key that ends it arrives. That key has this code. */
const COMPOSING_KEY_CODE = 229;

export class SearchBox extends HTMLElement {
  /** @type {Combobox | undefined} */
  #combobox;
  #listeners = new AbortController();

  connectedCallback() {
    this.#combobox ??= new Combobox(this);
    this.#listeners = new AbortController();
    this.#combobox.connect(this.#listeners.signal);
  }

  disconnectedCallback() {
    this.#listeners.abort();
  }
}

/** All that a `<metagen-search>` holds and does. */
class Combobox {
  #host;
  #frame;
  #input;
  #controls;
  #panel;
  /** Resolves once the panel has its styles, and so its size. */
  #styled;
  #typingTimer = 0;
  /** @type {Promise<boolean> | undefined} The search for what the input says now. An answer to any other is dropped. */
  #current;
  #suggested = "";
  /** The number of the chosen option. */
  #active = NONE;
  /** Whether the panel should be open, once it has something to show. */
  #isWanted = false;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    const label = this.#say("label");
    this.#input = inputWith(label);
    const unfixed = CONTROLS.filter((name) => !host.hasAttribute(name));
    this.#controls = new Controls(unfixed, this.#say);
    this.#panel = new Panel(this.#controls, label, this.#say("more"));
    this.#frame = element("div", { role: "search" }, this.#input, this.#panel.element);
    const styles = element("link", { rel: "stylesheet", href: new URL("box.css", import.meta.url).href });
    host.attachShadow({ mode: "open" }).append(styles, this.#frame);

    this.#styled = new Promise((done) => {
      styles.addEventListener("load", done);
      styles.addEventListener("error", done);
    }).then(() => this.#layOut());
    this.#input.addEventListener("input", () => this.#onInput());
    this.#input.addEventListener("focus", () => this.#open());
    this.#input.addEventListener("click", () => this.#open());
    this.#controls.element.addEventListener("change", () => this.#run());
    this.#panel.advice.addEventListener("click", () => this.#takeAdvice());
    this.#panel.list.addEventListener("click", (event) => this.#leave(event));
    this.#panel.more.addEventListener("click", () => this.#showMore());
    this.#frame.addEventListener("keydown", (event) => this.#onKey(event));
    this.#frame.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && this.#frame.contains(relatedTarget))) this.#close();
    });
  }

  /**
   * Begins to follow the page around it.
   * @param {AbortSignal} signal
   */
  connect(signal) {
    watchColours((isDark) => this.#frame.classList.toggle("dark", isDark), signal);
    const keys = this.#host.getAttribute("shortcut");
    if (keys !== null) watchShortcuts(keys.split(" "), () => this.#selectText(), signal);
    addEventListener("resize", () => this.#layOut(), { signal });
    addEventListener("scroll", () => this.#layOut(), { signal, capture: true, passive: true });
    addEventListener("pointerdown", (event) => this.#onPointer(event), { signal });
    addEventListener("popstate", () => this.#resume(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#resume(), { signal });
    if (this.#host.hasAttribute("autofocus")) this.#input.focus();
    if (cameBack() && recall()) this.#resume();
    else this.#answerTheAddress();
  }

  /** On a page of its own the results stand in the flow, and the address keeps the query. */
  get #isInline() {
    return this.#host.hasAttribute("inline");
  }

  get #hitsAtATime() {
    return Number(this.#host.getAttribute("limit")) || 10;
  }

  get #number() {
    return [...document.querySelectorAll("metagen-search")].indexOf(this.#host);
  }

  get #pageLanguage() {
    return this.#host.closest("[lang]")?.getAttribute("lang") ?? "";
  }

  /** The ready search page serves every language, so there the browser's setting counts. */
  get #visitorsLanguage() {
    if (this.#host.hasAttribute("browser-lang")) return navigator.language;
    return this.#pageLanguage || navigator.language;
  }

  /** @type {Say} */
  #say = (name, { count, query } = {}) => {
    const words = WORDS[primary(this.#pageLanguage)] ?? WORDS.en;
    const text = this.#host.getAttribute(name) ?? words[name];
    return text.replace(/\{count\}|\{query\}/g, (blank) => String(blank === "{count}" ? count : query));
  };

  // Searching.

  #onInput() {
    this.#dropSearch();
    this.#select(NONE);
    if (!this.#input.value.trim()) this.#controls.choose({});
    this.#typingTimer = setTimeout(() => this.#run(), TYPING_PAUSE_MS);
    this.#open();
  }

  #dropSearch() {
    clearTimeout(this.#typingTimer);
    this.#current = undefined;
    if (this.#panel.status === this.#say("searching")) this.#showNothing("");
  }

  /**
   * Searches, and shows the answer in place of the list or after it. Resolves to whether it did.
   * @param {{limit?: number, isMore?: boolean}} options
   */
  #run({ limit = this.#hitsAtATime, isMore = false } = {}) {
    clearTimeout(this.#typingTimer);
    const query = this.#input.value;
    if (this.#isInline) showInAddress({ q: query, ...this.#controls.chosen });
    const slowTimer = setTimeout(() => {
      if (search !== this.#current) return;
      this.#panel.tell(this.#say("searching"));
      this.#layOut();
    }, SLOW_ANSWER_MS);
    const search = this.#ask(query, limit).then((answer) => {
      clearTimeout(slowTimer);
      if (search !== this.#current) return false;
      if (answer) this.#show(answer, statusOf(answer, query.trim(), this.#say), isMore);
      else if (isMore) this.#panel.tellAtTheEnd(this.#say("failed"));
      else this.#showNothing(this.#say("failed"));
      return Boolean(answer);
    });
    this.#current = search;
    return search;
  }

  /**
   * @param {string} query
   * @param {number} limit
   * @returns {Promise<Answer | undefined>} Undefined if a download fails.
   */
  async #ask(query, limit) {
    const fixed = Object.fromEntries(CONTROLS.map((name) => [name, this.#host.getAttribute(name) ?? ""]));
    const unfiltered = { ...fixed, lang: this.#visitorsLanguage };
    try {
      const found = await results(query, { ...unfiltered, ...this.#controls.chosen, limit, choices: true });
      if (found.total || !this.#controls.isFiltering) return { ...found, elsewhere: 0 };
      const { total: elsewhere } = await results(query, { ...unfiltered, limit: 0 });
      return { ...found, elsewhere };
    } catch {
      return undefined;
    }
  }

  async #showMore() {
    const firstNew = this.#panel.options.length;
    const isShown = await this.#run({ limit: this.#panel.hitCount + this.#hitsAtATime, isMore: true });
    if (!isShown) return;
    if (this.#isWanted || this.#isInline) this.#input.focus({ preventScroll: true });
    this.#select(Math.min(firstNew, this.#panel.options.length - 1));
  }

  #takeAdvice() {
    if (this.#suggested) this.#input.value = this.#suggested;
    else this.#controls.choose({ sort: this.#controls.chosen.sort });
    this.#input.focus();
    this.#run();
  }

  // Showing.

  /**
   * @param {Answer} answer
   * @param {string} status
   * @param {boolean} isMore
   */
  #show({ hits, total, choices, suggested, elsewhere }, status, isMore) {
    const panel = this.#panel;
    if (!isMore) {
      panel.clear();
      this.#select(NONE);
    }
    // A button that is hidden while it has the focus would close the panel.
    if (this.#host.shadowRoot?.activeElement === panel.more) this.#input.focus({ preventScroll: true });
    const wording = { say: this.#say, visitorsLanguage: this.#visitorsLanguage, pageLanguage: this.#pageLanguage };
    panel.add(hits, total, wording);
    this.#controls.offer(choices);
    this.#suggested = elsewhere ? "" : suggested;
    if (elsewhere) panel.advise(this.#say("elsewhere", { count: elsewhere }));
    else panel.advise(suggested && this.#say("suggested", { query: suggested }));
    panel.tell(status);
    this.#layOut();
  }

  /** @param {string} status */
  #showNothing(status) {
    this.#show({ ...noResults(), elsewhere: 0 }, status, false);
  }

  #open() {
    this.#isWanted = true;
    this.#layOut();
  }

  #close() {
    this.#isWanted = false;
    this.#layOut();
  }

  #layOut() {
    const panel = this.#panel;
    const isOpen = Boolean(panel.status) && (this.#isWanted || this.#isInline);
    panel.element.classList.toggle("closed", !isOpen);
    this.#input.ariaExpanded = String(isOpen && panel.hitCount > 0);
    if (isOpen && !this.#isInline && this.#host.isConnected) float(panel.element, this.#input);
    else sink(panel.element);
  }

  /** @param {number} active */
  #select(active) {
    const options = this.#panel.options;
    this.#active = active;
    for (const [at, option] of options.entries()) option.ariaSelected = String(at === active);
    if (active === NONE) {
      this.#input.removeAttribute("aria-activedescendant");
      return;
    }
    options[active].id = `hit${active}`;
    this.#input.setAttribute("aria-activedescendant", options[active].id);
    options[active].scrollIntoView({ block: "nearest" });
  }

  #selectText() {
    this.#input.focus();
    this.#input.select();
  }

  // Arriving, leaving and coming back.

  #answerTheAddress() {
    const parameters = new URLSearchParams(location.search);
    const query = parameters.get("q");
    if (!query) return;
    if (!this.#isInline) {
      if (document.querySelector("metagen-search[inline]")) return;
      showInAddress({ q: "" }); // Or a theme's own search would answer it too, and every reload.
      this.#focusOnceLoaded();
    }
    this.#input.value = query;
    this.#controls.choose(Object.fromEntries(parameters));
    this.#run();
  }

  /** @param {MouseEvent} event */
  #leave(event) {
    const active = this.#panel.options.findIndex((option) => event.composedPath().includes(option));
    if (active === NONE || event.ctrlKey || event.metaKey || event.shiftKey) return;
    remember({
      box: this.#number,
      query: this.#input.value,
      chosen: this.#controls.chosen,
      limit: Math.max(this.#panel.hitCount, this.#hitsAtATime),
      active,
      scroll: this.#isInline ? scrollY : this.#panel.element.scrollTop,
    });
    this.#close();
  }

  /** Puts the visitor back where they were when they opened a hit from this address. */
  async #resume() {
    const bookmark = recall();
    if (bookmark?.box !== this.#number) {
      this.#close();
      return;
    }
    this.#input.value = bookmark.query;
    this.#controls.choose(bookmark.chosen);
    await Promise.all([this.#styled, this.#focusOnceLoaded(), this.#run({ limit: bookmark.limit })]);
    this.#select(Math.min(bookmark.active, this.#panel.options.length - 1));
    const scroller = this.#isInline ? window : this.#panel.element;
    scroller.scrollTo({ top: bookmark.scroll, behavior: "instant" });
  }

  /** Until it has gone to the anchor in the address, the browser would take the focus away again. */
  async #focusOnceLoaded() {
    if (location.hash) {
      if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }
    this.#input.focus({ preventScroll: true });
    this.#open();
  }

  // The pointer and the keys.

  /** @param {PointerEvent} event */
  #onPointer(event) {
    if (event.composedPath().includes(this.#host)) return;
    if (this.#isWanted && !this.#isInline) forget();
    this.#close();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    event.stopPropagation(); // Themes bind single keys, and cannot see that this is a text field.
    if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    const { key, target } = event;
    const isArrow = key === "ArrowDown" || key === "ArrowUp";
    if (key === "Escape") this.#escape();
    else if (key === "Enter" && target === this.#input) this.#enter();
    else if (isArrow && !(target instanceof HTMLSelectElement)) this.#move(key === "ArrowDown" ? 1 : -1, target);
    else return;
    event.preventDefault();
  }

  /** The first press closes the list, and the second empties the box. */
  #escape() {
    const empties = this.#isInline || this.#panel.isClosed;
    forget();
    this.#input.focus();
    this.#dropSearch();
    this.#select(NONE);
    this.#close();
    if (!empties) return;
    this.#input.value = "";
    this.#controls.choose({});
    this.#run();
  }

  /**
   * The arrows go round the hits and the button for more. One that comes before the answer waits for it.
   * @param {number} step
   * @param {EventTarget | null} origin
   */
  async #move(step, origin) {
    this.#open();
    await (this.#current ?? this.#run());
    const { more, options } = this.#panel;
    if (!options.length || !this.#isWanted) return;
    const stops = more.hidden ? options.length : options.length + 1;
    let from = origin === more ? options.length : this.#active;
    if (from === NONE && step < 0) from = stops;
    const to = (from + step + stops) % stops;
    if (to === options.length) {
      more.focus();
      this.#select(NONE);
    } else {
      this.#input.focus({ preventScroll: true });
      this.#select(to);
    }
  }

  /** Opens the chosen hit, or else the first. If the list was closed or the search has failed, it searches again. */
  async #enter() {
    const wasDismissed = !this.#isWanted && !this.#isInline;
    const hasFailed = this.#panel.status === this.#say("failed") && !this.#panel.hitCount;
    this.#open();
    if (wasDismissed || hasFailed) {
      this.#run();
      return;
    }
    const search = this.#current ?? this.#run();
    await search;
    if (search === this.#current) this.#panel.options[Math.max(this.#active, 0)]?.click();
  }
}

/** @param {string} label */
function inputWith(label) {
  return element("input", {
    type: "search",
    role: "combobox",
    part: "input",
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": "hits",
    "aria-expanded": "false",
  });
}
