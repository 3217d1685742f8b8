// Makes the options by which the list shows one hit.

import { primary } from "./copies.js";
import { element, highlighted } from "./elements.js";

/**
 * @import {Hit, Spot} from "./hits.js"
 *
 * @typedef {{count?: number | string, query?: string}} Blanks
 * @typedef {(name: string, blanks?: Blanks) => string} Say Gives one of the box's words.
 * @typedef {{say: Say, visitorsLanguage: string, pageLanguage: string}} Wording
 */

/**
 * A hit's own option, and one for each further section.
 * @param {Hit} hit
 * @param {Wording} wording
 */
export function optionsFor(hit, wording) {
  const main = optionTo(hit, hit.lang, "page", [titleOf(hit, wording)]);
  if (hit.date) {
    const date = dateOf(hit.date, hit.date_precision === "month", wording.pageLanguage || "en");
    main.querySelector(".excerpt")?.prepend(date, hit.excerpt && " · ");
  }

  const options = [main];
  for (const section of hit.sections) {
    const isShownAlready = section.url === hit.url || (section.heading && section.heading === hit.heading);
    if (isShownAlready) continue;
    /** @type {(Node | string)[]} */
    const opening = [highlighted("heading", section.heading, section.marks.heading)];
    const pdfPage = pdfPageOf(hit, section, wording.say);
    if (pdfPage) opening.push(" ", kindLabel(pdfPage, wording));
    options.push(optionTo(section, hit.lang, "section", opening));
  }
  return options;
}

/**
 * @param {Spot} spot
 * @param {string} lang
 * @param {string} className
 * @param {(Node | string)[]} opening What stands before the excerpt.
 */
function optionTo({ url, excerpt, marks }, lang, className, opening) {
  const attributes = { class: className, role: "option", href: url, lang, dir: "auto", tabindex: "-1" };
  return element("a", attributes, ...opening, " ", highlighted("excerpt", excerpt, marks.excerpt));
}

/**
 * The title, with a file's format, a language that is not the visitor's, and the heading above the match.
 * @param {Hit} hit
 * @param {Wording} wording
 */
function titleOf(hit, wording) {
  const title = highlighted("title", hit.title, hit.marks.title);
  if (hit.type !== "html") {
    const format = /\.(\w+)(#|$)/.exec(hit.url)?.[1].toUpperCase();
    const facts = [format, pdfPageOf(hit, hit, wording.say)].filter(Boolean);
    title.append(" ", kindLabel(facts.join(", "), wording));
  }
  if (hit.lang && primary(hit.lang) !== primary(wording.visitorsLanguage)) {
    title.append(" ", kindLabel(languageName(hit.lang, wording.visitorsLanguage), wording));
  }
  if (hit.heading) {
    title.append(element("span", { class: "heading" }, " › "));
    title.append(highlighted("heading", hit.heading, hit.marks.heading));
  }
  return title;
}

/**
 * @param {string} text
 * @param {Wording} wording
 */
function kindLabel(text, { visitorsLanguage }) {
  return element("span", { class: "kind", lang: visitorsLanguage, dir: "auto" }, text);
}

/**
 * Such as "p. 3", or nothing.
 * @param {Hit} hit
 * @param {Spot} spot
 * @param {Say} say
 */
function pdfPageOf(hit, spot, say) {
  const [, count] = /#page=(\d+)/.exec(spot.url) ?? [];
  return hit.type === "pdf" && count ? say("page", { count }) : "";
}

/**
 * In words, as exactly as it is known. Where the page's language names no region, the visitor's counts.
 * @param {string} date
 * @param {boolean} isMonth
 * @param {string} lang
 */
function dateOf(date, isMonth, lang) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { year: "numeric", month: "long", calendar: "gregory", timeZone: "UTC" };
  if (!isMonth) style.day = "numeric";
  const regional = navigator.languages.find((code) => code.startsWith(`${lang}-`));
  let text;
  try {
    text = new Date(date).toLocaleDateString(regional ?? lang, style);
  } catch {
    text = new Date(date).toLocaleDateString(undefined, style); // A page may declare any text as its language.
  }
  return element("time", { datetime: isMonth ? date.slice(0, 7) : date, lang, dir: "auto" }, text);
}

/**
 * @param {string} code
 * @param {string} lang The language to name it in.
 */
function languageName(code, lang) {
  try {
    return new Intl.DisplayNames([lang], { type: "language" }).of(code) ?? code;
  } catch {
    return code; // A page may declare any text as its language.
  }
}
