// Makes one hit of a page's copies and translations, and puts the hits in order.

const FOREIGN = 0.7;

/** A language without its region. Both forms of Norwegian are "no". */
export const primary = (lang) => lang.toLowerCase().split(/[-_]/)[0].replace(/^n[bn]$/, "no");

/** For each page, best first: those of its copies that match, in the order in which the visitor would want them. */
export function pagesOf(hits, lang, { copies, prints, languages }) {
  const own = [...languages].filter(([code]) => primary(code) === primary(lang));
  const fit = (number) => own.reduce((sum, [code, numbers]) => sum + numbers.has(number) * (1 + (code === lang.toLowerCase())), 0);
  const mostTerms = hits.reduce((most, hit) => (prints.has(hit.number) ? most : Math.max(most, hit.terms)), -1);
  const groups = new Map();
  for (const hit of hits) {
    if (prints.has(hit.number) && hit.terms <= mostTerms) continue;
    let original = hit.number;
    while (copies.has(original)) original--;
    if (!groups.has(original)) groups.set(original, []);
    groups.get(original).push({ ...hit, fit: fit(hit.number) });
  }
  const pages = [...groups.values()].map((members) => {
    members.sort((a, b) => b.terms - a.terms || b.fit - a.fit || a.number - b.number);
    const score = members.reduce((most, member) => Math.max(most, member.score), 0);
    return { members, score: members[0].fit ? score : score * FOREIGN };
  });
  return pages.sort((a, b) => b.score - a.score || a.members[0].number - b.members[0].number).map(({ members }) => members);
}

/** The undated come last. Pages of one day keep their order. */
export function newestFirst(pages, dates) {
  const dateOf = ([{ number }]) => dates[number];
  return pages.sort((a, b) => (dateOf(a) < dateOf(b)) - (dateOf(a) > dateOf(b)));
}
