// From the words of a query to documents in order. The weights of fields are already in the postings.

import { isPaired, listKeys, oneTypoApart } from "./terms.js";

const MOST_COMPLETIONS = 6;
const PAIR_SHARE = 0.4;
const TRUST = { exact: 1, completion: 0.8, longerWord: 0.3, typo: 0.85, ending: 0.8 };

/** What a term may stand for: its stems with the trust in each, and the written forms that have those stems. */
export async function readingsOf(term, unfinished, shards) {
  const [start, end] = listKeys(term);
  let words = await shards.words(start);
  const stems = new Map();
  const trust = (found, amount, most) => {
    for (const [, , all] of found.sort((a, b) => b[1] - a[1]).slice(0, most)) {
      for (const stem of all) stems.set(stem, Math.max(amount, stems.get(stem) ?? 0));
    }
  };
  const exact = words.find(([form]) => form === term);
  if (exact) trust([exact], TRUST.exact);
  if (isPaired(term)) {
    if (term.length === 1) trust([...words, ...(await shards.words(end))], TRUST.completion, 5 * MOST_COMPLETIONS);
    // Each character is in two pairs, and many a pair straddles two words.
    return { stems, forms: new Set([term]), share: PAIR_SHARE };
  }
  if (unfinished && term.length > 1) {
    const longer = words.filter(([form]) => form !== term && form.startsWith(term));
    trust(longer, exact ? TRUST.longerWord : TRUST.completion, exact ? 2 : MOST_COMPLETIONS);
  }
  if (!stems.size && term.length > 3 && !/^\d+$/.test(term)) {
    const keys = term.length === 4 ? [end, `^${term[0]}${term[2]}`] : [end];
    words = words.concat(...(await Promise.all(keys.map((key) => shards.words(key)))));
    trust(words.filter(([form]) => oneTypoApart(form, term)), TRUST.typo, 4);
    // An ending that no page uses: "configuring" on a site that only says "configure".
    const fits = (stem) => stem.length > 3 && term.length - stem.length < 5 && term.startsWith(stem);
    if (!stems.size) trust(words.filter(([, , all]) => all.some(fits)), TRUST.ending, 2);
  }
  const forms = words.filter(([, , all]) => all.some((stem) => stems.has(stem))).map(([form]) => form);
  return { stems, forms: new Set(forms), share: 1 };
}

/** Every document that has a term, best first. Each reading gets its `rarity` on the way. */
export async function rank(readings, lang, shards) {
  const lists = await Promise.all(readings.map(({ stems }) => Promise.all([...stems.keys()].map((s) => shards.postings(s)))));
  const total = shards.manifest.documents;
  const found = new Map();
  readings.forEach((reading, at) => {
    const trusts = [...reading.stems.values()];
    const most = Math.max(...trusts);
    const count = Math.max(0, ...lists[at].filter((_, which) => trusts[which] === most).map(([count]) => count));
    reading.rarity = count ? reading.share * Math.log(1 + (total - count + 0.5) / (count + 0.5)) : 0;
    for (const [number, [value, code, trust]] of bestByDocument(lists[at], trusts)) {
      const hit = found.get(number) ?? { number, score: 0, terms: 0, titled: 0, titleShare: 0, parts: new Map() };
      const [titleTerms, part] = [(code >> 6) & 15, code >> 10];
      hit.score += value * reading.rarity;
      hit.terms += 1;
      hit.titled += titleTerms ? trust / most : 0;
      hit.titleShare += titleTerms ? 1 / titleTerms : 0;
      hit.parts.set(part, (hit.parts.get(part) ?? 0) + reading.rarity);
      found.set(number, hit);
    }
  });
  const asked = readings.filter(({ stems }) => stems.size).length;
  const fullScore = readings.reduce((sum, { rarity }) => sum + rarity, 0);
  for (const hit of found.values()) {
    // A query that is a page's whole title, and nothing more, asks for that page.
    const likeness = (hit.titled / asked) * Math.min(hit.titleShare, 1);
    hit.score += fullScore * (0.15 * likeness + 0.6 * likeness ** 6);
  }
  const hits = [...found.values()].sort((a, b) => b.score - a.score || a.number - b.number);
  // The visitor's language comes first, but not with pages that have fewer of the words than the best one.
  const [first, last] = shards.range(lang);
  for (const hit of hits) hit.native = hit.number >= first && hit.number < last && hit.terms >= hits[0].terms;
  return last - first < total ? hits.sort((a, b) => b.native - a.native) : hits.map((hit) => ({ ...hit, native: true }));
}

function bestByDocument(lists, trusts) {
  const best = new Map();
  lists.forEach(([, gaps, codes], which) => {
    let number = 0;
    gaps.forEach((gap, at) => {
      number += gap;
      const value = (trusts[which] * (codes[at] & 63)) / 63;
      if (value > (best.get(number)?.[0] ?? 0)) best.set(number, [value, codes[at], trusts[which]]);
    });
  });
  return best;
}
