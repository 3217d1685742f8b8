// The search box: an ARIA combobox.

import { primary } from "./copies.js";
import { element, fillFilter, fillSort, optionsFor } from "./elements.js";
import { FILTERS, results } from "./engine.js";
import { cameBack, place, recall, remember, showInAddress, watchColours, watchShortcuts } from "./surroundings.js";
import WORDS from "./words.js";

const PAUSE = 90;
const SLOW = 400;
const CONTROLS = [...FILTERS, "sort"];

export class SearchBox extends HTMLElement {
  #box;
  #input;
  #panel;
  #status;
  /** The filters and the order, unless an attribute fixes them. */
  #controls;
  #list;
  #more;
  #listeners;
  #timer;
  /** The search for what the input says now, once it has begun. An answer to any other is dropped. */
  #current;
  #hits = [];
  #active = -1;
  #wanted = false;

  connectedCallback() {
    if (!this.shadowRoot) this.#build();
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    watchColours((isDark) => this.#box.classList.toggle("dark", isDark), signal);
    const keys = this.getAttribute("shortcut");
    if (keys !== null) watchShortcuts(keys.split(" "), () => (this.#input.focus(), this.#input.select()), signal);
    addEventListener("resize", () => this.#open(), { signal });
    addEventListener("pointerdown", (event) => event.composedPath().includes(this) || this.#open(false), { signal });
    addEventListener("popstate", () => this.#resume(true), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#resume(), { signal });
    if (this.hasAttribute("autofocus")) this.#input.focus();
    if (!(cameBack() && this.#resume())) this.#answerTheAddress();
  }

  disconnectedCallback() {
    this.#listeners.abort();
  }

  /** On a page of its own the results stand in the flow, and the address keeps the query. */
  get #inline() {
    return this.hasAttribute("inline");
  }

  get #step() {
    return Number(this.getAttribute("limit")) || 10;
  }

  get #pageLanguage() {
    return this.closest("[lang]")?.lang || "";
  }

  /** The ready search page serves every language, so there the browser's setting counts. */
  get #language() {
    return (!this.hasAttribute("browser-lang") && this.#pageLanguage) || navigator.language;
  }

  #say = (name, values = {}) => {
    const words = WORDS[primary(this.#pageLanguage)] ?? WORDS.en;
    return (this.getAttribute(name) ?? words[name]).replace(/\{(count|query)\}/g, (_, key) => values[key]);
  };

  #build() {
    const label = this.#say("label");
    this.#input = element("input", {
      type: "search", role: "combobox", part: "input", placeholder: label,
      autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "search",
      "aria-label": label, "aria-autocomplete": "list", "aria-controls": "hits", "aria-expanded": "false",
    });
    this.#status = element("p", { role: "status" });
    const open = CONTROLS.filter((name) => !this.hasAttribute(name));
    const labelOf = (name) => this.#say(name === "sort" ? "order" : `${name}s`);
    this.#controls = open.map((name) => element("select", { name, hidden: "", "aria-label": labelOf(name) }));
    this.#list = element("div", { id: "hits", role: "listbox", "aria-label": label });
    this.#more = element("button", { type: "button", hidden: "" }, this.#say("more"));
    const parts = [this.#status, element("div", { class: "filters" }, ...this.#controls), this.#list, this.#more];
    this.#panel = element("div", { class: "panel closed", part: "results", tabindex: "-1" }, ...parts);
    this.#box = element("div", { role: "search" }, this.#input, this.#panel);
    const styles = element("link", { rel: "stylesheet", href: new URL("box.css", import.meta.url) });
    this.attachShadow({ mode: "open" }).append(styles, this.#box);

    styles.addEventListener("load", () => this.#open());
    this.#input.addEventListener("input", () => {
      this.#drop();
      this.#select(-1);
      this.#timer = setTimeout(() => this.#run(), PAUSE);
    });
    for (const type of ["focus", "click", "input"]) this.#input.addEventListener(type, () => this.#open(true));
    for (const select of this.#controls) select.addEventListener("change", () => this.#run());
    this.#list.addEventListener("click", (event) => this.#leave(event));
    this.#more.addEventListener("click", () => this.#showMore());
    this.#box.addEventListener("keydown", (event) => this.#key(event));
    this.#box.addEventListener("focusout", (event) => this.#box.contains(event.relatedTarget) || this.#open(false));
  }

  #answerTheAddress() {
    const parameters = new URLSearchParams(location.search);
    const query = parameters.get("q");
    if (!query || (!this.#inline && document.querySelector("metagen-search[inline]"))) return;
    if (!this.#inline) {
      showInAddress({ q: "" }); // Or a theme's own search would answer it too, and every reload.
      this.#input.focus();
    }
    this.#input.value = query;
    this.#choose(Object.fromEntries(parameters));
    this.#run();
  }

  /** What the visitor has chosen, by the name of each control. */
  get #chosen() {
    return Object.fromEntries(this.#controls.map(({ name, value }) => [name, value]));
  }

  /** Sets the controls. The next answer gives them their other values. */
  #choose(values) {
    for (const select of this.#controls) {
      const value = values[select.name] ?? "";
      select.replaceChildren(new Option(value, value));
    }
  }

  /** Puts the visitor back where they were when they opened a hit. */
  #resume(withinPage = false) {
    const { query, chosen = {}, limit, active, scroll } = recall(this.#number, withinPage) ?? {};
    if (!query) return false;
    this.#input.value = query;
    this.#choose(chosen);
    this.#input.focus({ preventScroll: true });
    this.#open(true);
    this.#run(limit).then(() => {
      this.#select(Math.min(active, this.#list.children.length - 1));
      (this.#inline ? window : this.#panel).scrollTo({ top: scroll, behavior: "instant" });
    });
    return true;
  }

  #leave(event) {
    const active = [...this.#list.children].indexOf(event.target.closest("a"));
    if (active < 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const scroll = this.#inline ? scrollY : this.#panel.scrollTop;
    const limit = Math.max(this.#hits.length, this.#step);
    remember({ box: this.#number, query: this.#input.value, chosen: this.#chosen, limit, active, scroll });
    this.#open(false);
  }

  get #number() {
    return [...document.querySelectorAll("metagen-search")].indexOf(this);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#current = undefined;
    if (this.#status.textContent === this.#say("searching")) this.#show({ hits: [], total: 0 }, "");
  }

  /** Searches, and shows the answer in place of the list or, with `keep`, after it. Resolves to whether it did. */
  #run(limit = this.#step, keep = false) {
    clearTimeout(this.#timer);
    const query = this.#input.value;
    if (this.#inline) showInAddress({ q: query, ...this.#chosen });
    const fixed = Object.fromEntries(CONTROLS.map((name) => [name, this.getAttribute(name)]));
    const slow = setTimeout(() => run === this.#current && this.#tell(this.#say("searching")), SLOW);
    const run = results(query, { ...fixed, ...this.#chosen, limit, lang: this.#language, choices: true })
      .catch(() => null)
      .then((answer) => {
        clearTimeout(slow);
        if (run !== this.#current) return false;
        if (answer) this.#show(answer, this.#statusOf(answer, query.trim()), keep);
        else if (keep) this.#tell(this.#say("failed"));
        else this.#show({ hits: [], total: 0 }, this.#say("failed"));
        return Boolean(answer);
      });
    return (this.#current = run);
  }

  #statusOf({ total, corrected }, query) {
    if (!total) return query && this.#say("nothing", { query });
    const found = this.#say("found", { count: total });
    return corrected ? `${this.#say("corrected", { query: corrected })} ${found}` : found;
  }

  async #showMore() {
    const next = this.#list.children.length;
    if (!(await this.#run(this.#hits.length + this.#step, true))) return;
    if (this.#wanted || this.#inline) this.#input.focus({ preventScroll: true });
    this.#select(Math.min(next, this.#list.children.length - 1));
  }

  #show({ hits, total, choices = {} }, status, keep = false) {
    if (!keep) {
      this.#hits = [];
      this.#list.replaceChildren();
      this.#panel.scrollTop = 0;
      this.#select(-1);
    }
    const page = ({ url }) => url.split("#")[0];
    const shown = new Set(this.#hits.map(page));
    const added = hits.filter((hit) => !shown.has(page(hit)));
    this.#hits.push(...added);
    this.#list.append(...added.flatMap((hit) => optionsFor(hit, this.#say, this.#language, this.#pageLanguage)));
    for (const select of this.#controls) {
      if (select.name === "sort") fillSort(select, choices.year ?? [], this.#say);
      else fillFilter(select, choices[select.name] ?? [], this.#say);
    }
    if (this.shadowRoot.activeElement === this.#more) this.#input.focus({ preventScroll: true }); // Before it is hidden.
    this.#more.hidden = this.#hits.length >= total;
    this.#tell(status);
  }

  #tell(status) {
    this.#status.textContent = status;
    this.#open();
  }

  #open(wanted = this.#wanted) {
    this.#wanted = wanted;
    const open = Boolean(this.#status.textContent) && (wanted || this.#inline);
    this.#panel.classList.toggle("closed", !open);
    this.#input.setAttribute("aria-expanded", open && this.#hits.length > 0);
    if (open && !this.#inline) place(this.#panel, this);
  }

  #select(active) {
    const options = [...this.#list.children];
    this.#active = active;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
    if (active < 0) return this.#input.removeAttribute("aria-activedescendant");
    this.#input.setAttribute("aria-activedescendant", (options[active].id = `hit${active}`));
    options[active].scrollIntoView({ block: "nearest" });
  }

  #key(event) {
    event.stopPropagation(); // Themes bind single keys, and cannot see that this is a text field.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") this.#escape();
    else if (step && !this.#controls.includes(event.target)) this.#move(step, event.target === this.#more);
    else if (event.key === "Enter" && event.target === this.#input) this.#enter();
    else return;
    event.preventDefault();
  }

  #escape() {
    const clears = this.#inline || this.#panel.classList.contains("closed");
    this.#input.focus();
    this.#drop();
    this.#select(-1);
    this.#open(false);
    if (!clears) return;
    this.#input.value = "";
    for (const select of this.#controls) select.value = "";
    this.#run();
  }

  /** The arrows go round the hits and the button. One that comes before the answer waits for it. */
  async #move(step, fromMore) {
    this.#open(true);
    await (this.#current ?? this.#run());
    const count = this.#list.children.length;
    const stops = count + (this.#more.hidden ? 0 : 1);
    if (!count || !this.#wanted) return;
    const from = fromMore ? count : this.#active;
    const to = from < 0 && step < 0 ? stops - 1 : (from + step + stops) % stops;
    (to === count ? this.#more : this.#input).focus({ preventScroll: to < count });
    this.#select(to === count ? -1 : to);
  }

  async #enter() {
    await this.#current;
    if (this.#active >= 0) return this.#list.children[this.#active].click();
    this.#open(true);
    this.#run();
  }
}
