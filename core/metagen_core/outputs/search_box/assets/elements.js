// Makes the elements of the search box. The site's text only ever becomes text nodes.

import { primary } from "./copies.js";

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function highlighted(className, text, marks) {
  const pieces = marks.flatMap(([start, end], at) => [
    text.slice(marks[at - 1]?.[1] ?? 0, start),
    element("mark", {}, text.slice(start, end)),
  ]);
  return element("span", { class: className }, ...pieces, text.slice(marks.at(-1)?.[1] ?? 0));
}

/** A hit's option, and one for each further section. `say` gives the box's words, and `lang` is the visitor's. */
export function optionsFor(hit, say, lang, pageLanguage) {
  const option = ({ url, excerpt, marks }, className, ...opening) => {
    const attributes = { class: className, role: "option", href: url, lang: hit.lang, dir: "auto", tabindex: "-1" };
    return element("a", attributes, ...opening, " ", highlighted("excerpt", excerpt, marks.excerpt));
  };
  const label = (text) => [" ", element("span", { class: "kind", lang, dir: "auto" }, text)];
  const page = (url) => (hit.type === "pdf" && /#page=(\d+)/.exec(url)?.[1]) || "";

  const title = highlighted("title", hit.title, hit.marks.title);
  const suffix = /\.(\w+)(#|$)/.exec(hit.url)?.[1].toUpperCase();
  if (hit.type !== "html") title.append(...label(page(hit.url) ? `${suffix}, ${say("page", { count: page(hit.url) })}` : suffix));
  if (hit.lang && primary(hit.lang) !== primary(lang)) title.append(...label(nameOf(hit.lang, lang)));
  if (hit.heading) title.append(element("span", { class: "heading" }, " › "), highlighted("heading", hit.heading, hit.marks.heading));
  const sections = hit.sections.filter(({ url }) => url !== hit.url).map((section) => {
    const labels = page(section.url) ? label(say("page", { count: page(section.url) })) : [];
    return option(section, "section", highlighted("heading", section.heading, section.marks.heading), ...labels);
  });
  const main = option(hit, "page", title);
  if (hit.date) main.querySelector(".excerpt").prepend(dateOf(hit, pageLanguage || "en"), hit.excerpt && " · ");
  return [main, ...sections];
}

/** In words, as exactly as it is known. Where the page's language names no region, the visitor's counts. */
function dateOf({ date, date_precision: precision }, lang) {
  const isMonth = precision === "month";
  const style = { year: "numeric", month: "long", day: isMonth ? undefined : "numeric", calendar: "gregory", timeZone: "UTC" };
  const regional = navigator.languages.find((code) => code.startsWith(`${lang}-`));
  let text;
  try {
    text = new Date(date).toLocaleDateString(regional ?? lang, style);
  } catch {
    text = new Date(date).toLocaleDateString(undefined, style); // A page may declare any text as its language.
  }
  return element("time", { datetime: isMonth ? date.slice(0, 7) : date, lang, dir: "auto" }, text);
}

function nameOf(code, lang) {
  try {
    return new Intl.DisplayNames([lang], { type: "language" }).of(code);
  } catch {
    return code; // A page may declare any text as its language.
  }
}

/** Gives a filter its values, and shows it if there is something to choose. */
export function fillFilter(select, values, say) {
  const chosen = select.value;
  const names = select.name === "type" ? { html: say("pages"), pdf: "PDF", office: say("office") } : {};
  const all = [...new Set([...values, chosen])].filter(Boolean);
  const options = all.map((value) => element("option", { value }, Object.hasOwn(names, value) ? names[value] : value));
  select.replaceChildren(element("option", { value: "" }, say(`${select.name}s`)), ...options);
  select.value = chosen;
  // Every page has one type, but only some have a given tag, section or year.
  select.hidden = !chosen && all.length < (select.name === "type" ? 2 : 1);
}

/** Gives the choice of order its values, and shows it if some hit has a date. */
export function fillSort(select, years, say) {
  const chosen = select.value === "date" ? "date" : "";
  select.replaceChildren(new Option(say("best"), ""), new Option(say("newest"), "date"));
  select.value = chosen;
  select.hidden = !years.length;
}
