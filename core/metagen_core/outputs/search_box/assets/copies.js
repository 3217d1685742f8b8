// Makes one hit of a page's copies and translations, and puts the hits in order.

/**
 * @import {Match} from "./rank.js"
 * @import {Sets, Standing} from "./shards.js"
 */

const OTHER_LANGUAGE_WEIGHT = 0.7;

/**
 * A language without its region. Both forms of Norwegian are "no".
 * @param {string} lang
 */
export function primary(lang) {
  const [code] = lang.toLowerCase().split(/[-_]/);
  return code.replace(/^n[bn]$/, "no");
}

/**
 * For each page, best first: those of its copies that match, in the order in which the visitor would want them.
 * @param {Match[]} matches
 * @param {string} lang The visitor's.
 * @param {Standing} standing
 */
export function pagesOf(matches, lang, { copies, prints, languages, boosts }) {
  /** @type {Map<number, (Match & {fit: number})[]>} */
  const byOriginal = new Map();
  const fitting = [...languages].filter(([code]) => primary(code) === primary(lang));
  for (const match of withoutPrintPages(matches, prints)) {
    let original = match.number;
    while (copies.has(original)) original--;
    const members = byOriginal.get(original) ?? [];
    members.push({ ...match, fit: languageFit(match.number, lang, fitting) });
    byOriginal.set(original, members);
  }

  const pages = [];
  for (const members of byOriginal.values()) {
    members.sort((a, b) => b.terms - a.terms || b.fit - a.fit || a.number - b.number);
    const [shown] = members;
    let score = members.reduce((best, member) => Math.max(best, member.score), 0);
    if (!shown.fit) score *= OTHER_LANGUAGE_WEIGHT;
    pages.push({ members, score: score * boostOf(shown.number, boosts) });
  }
  pages.sort((a, b) => b.score - a.score || a.members[0].number - b.members[0].number);
  return pages.map(({ members }) => members);
}

/**
 * A print page stays only if it has more of the query than any other page.
 * @param {Match[]} matches
 * @param {Set<number>} prints
 */
function withoutPrintPages(matches, prints) {
  const others = matches.filter(({ number }) => !prints.has(number));
  const mostTerms = others.reduce((most, { terms }) => Math.max(most, terms), -1);
  return matches.filter(({ number, terms }) => !prints.has(number) || terms > mostTerms);
}

/**
 * 2 for a document in the visitor's language and region, 1 for one in the language, and otherwise 0.
 * @param {number} number
 * @param {string} lang
 * @param {[string, Set<number>][]} fitting The documents of each variety of that language.
 */
function languageFit(number, lang, fitting) {
  const [code] = fitting.find(([, numbers]) => numbers.has(number)) ?? [];
  if (code === undefined) return 0;
  return code === lang.toLowerCase() ? 2 : 1;
}

/**
 * @param {number} number
 * @param {Sets} boosts
 */
export function boostOf(number, boosts) {
  for (const [boost, numbers] of boosts) {
    if (numbers.has(number)) return Number(boost);
  }
  return 1;
}

/**
 * The undated come last. Pages of one day keep their order.
 * @param {Match[][]} pages
 * @param {string[]} dates
 */
export function newestFirst(pages, dates) {
  return pages.sort(([a], [b]) => {
    if (dates[a.number] === dates[b.number]) return 0;
    return dates[a.number] > dates[b.number] ? -1 : 1;
  });
}
