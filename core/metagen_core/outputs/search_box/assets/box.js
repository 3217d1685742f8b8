// The search box: an ARIA combobox. The site's text only ever becomes text nodes.

import { search } from "./engine.js";

const PAUSE = 90;
const WORDS = {
  label: "Search this site",
  searching: "Searching…",
  found: "Results: {count}",
  nothing: "Nothing found for “{query}”.",
  failed: "The search could not be loaded. Check your connection, then press Enter to try again.",
  more: "More results",
};

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function highlighted(text, marks) {
  const pieces = marks.flatMap(([start, end], at) => [
    text.slice(marks[at - 1]?.[1] ?? 0, start),
    element("mark", {}, text.slice(start, end)),
  ]);
  return [...pieces, text.slice(marks.at(-1)?.[1] ?? 0)];
}

export class SearchBox extends HTMLElement {
  #input;
  #panel;
  #status;
  #list;
  #more;
  #timer;
  #limit;
  #asked = 0;
  #active = -1;

  connectedCallback() {
    if (this.shadowRoot) return;
    this.#build();
    const query = new URLSearchParams(location.search).get("q");
    if (query) {
      this.#input.value = query;
      this.#run();
    }
    if (this.hasAttribute("autofocus")) this.#input.focus();
  }

  /** On a page of its own the results stand in the flow, and the address keeps the query. */
  get #inline() {
    return this.hasAttribute("inline");
  }

  get #step() {
    return Number(this.getAttribute("limit")) || 10;
  }

  #say(name, values = {}) {
    return (this.getAttribute(name) ?? WORDS[name]).replace(/\{(count|query)\}/g, (_, key) => values[key]);
  }

  #build() {
    const label = this.#say("label");
    this.#input = element("input", {
      type: "search", role: "combobox", part: "input", placeholder: label, dir: "auto",
      autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "search",
      "aria-label": label, "aria-autocomplete": "list", "aria-controls": "hits", "aria-expanded": "false",
    });
    this.#status = element("p", { role: "status" });
    this.#list = element("div", { id: "hits", role: "listbox", "aria-label": label });
    this.#more = element("button", { type: "button", hidden: "" }, this.#say("more"));
    this.#panel = element("div", { class: "panel closed", part: "results", tabindex: "-1" }, this.#status, this.#list, this.#more);
    const box = element("div", { role: "search" }, this.#input, this.#panel);
    const styles = element("link", { rel: "stylesheet", href: new URL("box.css", import.meta.url) });
    this.attachShadow({ mode: "open" }).append(styles, box);

    this.#input.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#select(-1);
      this.#timer = setTimeout(() => this.#run(), PAUSE);
    });
    this.#input.addEventListener("focus", () => this.#open(Boolean(this.#status.textContent)));
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.#more.addEventListener("click", () => {
      this.#input.focus();
      this.#run(this.#limit + this.#step);
    });
    box.addEventListener("focusout", (event) => box.contains(event.relatedTarget) || this.#open(false));
  }

  async #run(limit = this.#step) {
    clearTimeout(this.#timer);
    const query = this.#input.value;
    const asked = ++this.#asked;
    this.#limit = limit;
    if (this.#inline) {
      const address = new URL(location);
      query ? address.searchParams.set("q", query) : address.searchParams.delete("q");
      history.replaceState(history.state, "", address);
    }
    if (!query.trim()) return this.#show([], "");
    const slow = setTimeout(() => asked === this.#asked && this.#show([], this.#say("searching")), 400);
    const hits = await search(query, { limit, lang: this.#language() }).catch(() => null);
    clearTimeout(slow);
    if (asked !== this.#asked) return; // An answer to an older query must not replace a newer one.
    const state = !hits ? "failed" : hits.length ? "found" : "nothing";
    this.#show(hits ?? [], this.#say(state, { count: hits?.length, query: query.trim() }));
  }

  #language() {
    // The ready search page serves every language, so there the browser's setting counts.
    if (this.hasAttribute("browser-lang")) return navigator.language;
    return this.closest("[lang]")?.lang;
  }

  #show(hits, status) {
    this.#status.textContent = status;
    this.#list.replaceChildren(...hits.map((hit, at) => this.#option(hit, at)));
    this.#more.hidden = hits.length < this.#limit;
    this.#select(-1);
    this.#open(Boolean(status));
  }

  #option(hit, at) {
    const title = element("span", { class: "title" }, ...highlighted(hit.title, hit.marks.title));
    const page = hit.type === "pdf" && /#page=(\d+)/.exec(hit.url);
    if (hit.type === "pdf") title.append(" ", element("span", { class: "kind" }, page ? `PDF, p. ${page[1]}` : "PDF"));
    if (hit.heading) title.append(element("span", { class: "heading" }, ` › ${hit.heading}`));
    const excerpt = element("span", { class: "excerpt" }, ...highlighted(hit.excerpt, hit.marks.excerpt));
    const attributes = { id: `hit${at}`, role: "option", href: hit.url, lang: hit.lang, dir: "auto", tabindex: "-1" };
    const option = element("a", attributes, title, " ", excerpt);
    option.addEventListener("click", () => this.#open(false));
    return option;
  }

  #open(wanted) {
    const open = this.#inline ? Boolean(this.#status.textContent) : wanted;
    this.#panel.classList.toggle("closed", !open);
    this.#input.setAttribute("aria-expanded", open && this.#list.children.length > 0);
    if (open && !this.#inline) {
      // A box at the right edge of a header opens leftward.
      const overflow = this.getBoundingClientRect().left + this.#panel.offsetWidth + 8 - document.documentElement.clientWidth;
      this.#panel.style.left = `${-Math.max(overflow, 0)}px`;
    }
  }

  #select(active) {
    const options = [...this.#list.children];
    this.#active = active;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
    if (active < 0) return this.#input.removeAttribute("aria-activedescendant");
    this.#input.setAttribute("aria-activedescendant", options[active].id);
    options[active].scrollIntoView({ block: "nearest" });
  }

  #key(event) {
    event.stopPropagation(); // Themes bind single keys, and cannot see that this is a text field.
    const count = this.#list.children.length;
    if (event.isComposing) return;
    if (count && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      this.#open(true);
      this.#select(event.key === "ArrowDown" ? (this.#active + 1) % count : (Math.max(this.#active, 0) || count) - 1);
    } else if (event.key === "Enter") {
      this.#active < 0 ? this.#run() : this.#list.children[this.#active].click();
    } else if (event.key === "Escape") {
      const clear = this.#inline || this.#panel.classList.contains("closed");
      this.#select(-1);
      this.#open(false);
      if (clear) this.#input.value = "";
      clear ? this.#run() : (clearTimeout(this.#timer), this.#asked++);
    } else return;
    event.preventDefault();
  }
}
