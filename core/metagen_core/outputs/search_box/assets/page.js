// The ready search page serves all of a site's languages.

import { primary } from "./copies.js";
import { SITE_LANGUAGES, WORDS } from "./words.js";

/** Puts that page into the visitor's language, if the site has it. Any other page has no words marked for this. */
export function translateSearchPage() {
  const marked = document.querySelectorAll("[data-metagen-word]");
  const lang = navigator.languages.find((code) => SITE_LANGUAGES.includes(primary(code)));
  const root = document.documentElement;
  if (!marked.length || !lang || primary(lang) === primary(root.lang)) return;
  const words = WORDS[primary(lang)];
  const usualWords = WORDS[primary(root.lang)] ?? {};
  root.lang = lang;
  root.dir = words.dir ?? "ltr";
  for (const holder of marked) {
    const name = holder.getAttribute("data-metagen-word") ?? "";
    const isEdited = holder.textContent !== usualWords[name];
    if (!isEdited) holder.textContent = words[name];
  }
}
