// From a query's readings to documents with scores. The weights of fields are already in the postings.

const SATURATION = 3.5;
const TOGETHER = 0.25;

const rarityOf = (count, total) => Math.log(1 + (total - count + 0.5) / (count + 0.5));
const amountOf = (impact) => (SATURATION * (impact || 0.05)) / (63 - Math.min(impact, 62));
const valueOf = (amount) => amount / (amount + SATURATION);

/**
 * Every document that has a term: {number, score, terms, parts}, where `parts` has each part's own score.
 * Each reading gets its `rarity` on the way, and its `documents`.
 */
export async function rank({ readings, pairs }, shards) {
  const [lists, neighbours] = await Promise.all([
    Promise.all(readings.map(({ stems }) => Promise.all([...stems.keys()].map((stem) => shards.postings(stem))))),
    Promise.all(pairs.map(({ words }) => shards.neighbours(...words))),
  ]);
  const hits = new Map();
  readings.forEach((reading, at) => {
    weigh(reading, lists[at], shards.documents);
    for (const [number, { value, trust, titleTerms, parts }] of reading.documents) {
      const hit = hits.get(number) ?? { number, score: 0, terms: 0, titled: 0, titleShare: 0, parts: new Map() };
      hit.score += value * reading.rarity;
      hit.terms += reading.isGrammar ? 0 : 1;
      hit.titled += titleTerms ? trust : 0;
      hit.titleShare += titleTerms ? reading.size / titleTerms : 0;
      for (const [part, amount] of parts) addTo(hit.parts, part, reading.rarity * (1 + valueOf(amount)));
      hits.set(number, hit);
    }
  });
  const asked = readings.filter(({ stems }) => stems.size);
  const fullScore = asked.reduce((sum, { rarity }) => sum + rarity, 0);
  neighbours.forEach((documents, at) => {
    const rarity = Math.min(...pairs[at].readings.map((reading) => reading.rarity));
    for (const [number, parts] of documents) {
      if (!hits.has(number)) continue;
      hits.get(number).score += TOGETHER * rarity;
      for (const part of parts) addTo(hits.get(number).parts, part, rarity);
    }
  });
  for (const hit of hits.values()) {
    // A query that is a page's whole title, and nothing more, asks for that page.
    const likeness = (hit.titled / asked.length) * Math.min(hit.titleShare, 1);
    hit.score += fullScore * (0.15 * likeness + 0.6 * likeness ** 6);
  }
  const needsAWord = asked.some(({ isGrammar }) => !isGrammar);
  return [...hits.values()].filter(({ terms }) => terms || !needsAWord);
}

function weigh(reading, lists, total) {
  const trusts = [...reading.stems.values()];
  const most = Math.max(...trusts);
  let count = reading.isGrammar ? total / 2 : 1;
  reading.documents = new Map();
  lists.forEach((postings, which) => {
    const found = byDocument(postings);
    if (trusts[which] === most) count = Math.max(count, [...found.values()].filter(({ impact }) => impact).length);
    for (const [number, { amount, titleTerms, parts }] of found) {
      const value = trusts[which] * valueOf(amount);
      if (value > (reading.documents.get(number)?.value ?? 0)) {
        reading.documents.set(number, { value, trust: trusts[which] / most, titleTerms, parts });
      }
    }
  });
  reading.rarity = lists.length ? reading.share * rarityOf(count, total) : 0;
}

function byDocument(postings) {
  const found = new Map();
  for (const { number, impact, titleTerms, part } of postings) {
    const sum = found.get(number) ?? { amount: 0, impact: 0, titleTerms, parts: new Map() };
    sum.amount += amountOf(impact);
    sum.impact += impact;
    sum.parts.set(part, amountOf(impact));
    found.set(number, sum);
  }
  return found;
}

function addTo(sums, key, amount) {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
