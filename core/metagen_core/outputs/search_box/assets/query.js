// Works out what a query asks for.

import { isPaired, listKeys, oneTypoApart, termsIn, wordsIn } from "./terms.js";

const LONGEST_QUERY = 1000;
const MOST_TERMS = 48;
const MOST_COMPLETIONS = 6;
const PAIR_SHARE = 0.4;
const TRUST = { exact: 1, completion: 0.8, longerWord: 0.3, typo: 0.85, ending: 0.8 };
const QUOTED = /["“„«「]([^"“”„«»「」]*)["“”»」]/g;
const isLiteral = (stem) => /^=[\p{L}\p{N}]/u.test(stem);

/**
 * A query's `readings`, one for each term; the `pairs` of them that stand together; its `phrases`, as lists of words;
 * its `words` in order; and the query as `corrected`, if a typo was forgiven.
 */
export async function understand(query, shards) {
  const text = query.slice(0, LONGEST_QUERY).normalize("NFC");
  const quotes = [...text.matchAll(QUOTED)].map(({ 0: quote, index }) => [index, index + quote.length]);
  const within = ([from, to]) => ({ start }) => start >= from && start < to;
  // The dashes of `--help` are no operator.
  const standsAlone = ({ start, end }) => !/\w/.test(text[start - 1] ?? "") && !/\w/.test(text[end] ?? "");
  const terms = termsIn(text).filter((term) => term.role !== "operator" || standsAlone(term)).slice(0, MOST_TERMS);
  const read = async (term) => {
    const quoted = quotes.some((quote) => within(quote)(term));
    const unfinished = !quoted && term.start >= terms.at(-1).start && term.end === terms.at(-1).end && !/\s$/.test(text);
    const reading = await readingOf(term, { quoted, unfinished }, shards);
    return reading.stems.size || !term.parts.length ? [reading] : (await Promise.all(term.parts.map(read))).flat();
  };
  const all = (await Promise.all(terms.map(read))).flat();
  const hasOnlyGrammar = all.every(({ stems }) => !stems.size || [...stems.keys()].some(isLiteral));
  for (const reading of all) {
    const isInCapitals = /^\p{Lu}{2,}$/u.test(text.slice(reading.start, reading.end));
    chooseSense(reading, hasOnlyGrammar || isInCapitals);
  }

  const typos = all.filter(({ meant }) => meant);
  const mended = typos.reduceRight((rest, { start, end, meant }) => rest.slice(0, start) + meant + rest.slice(end), text);
  const readings = new Map(all.map((reading) => [reading.term, reading]));
  const inOrder = all.map(({ term }) => readings.get(term));
  const pairs = inOrder.slice(1).map((second, at) => [inOrder[at], second]).filter(isTelling);
  return {
    readings: [...readings.values()],
    pairs: pairs.map(([a, b]) => ({ readings: [a, b], words: [wordsOf(a).at(-1), wordsOf(b)[0]] })),
    phrases: quotes.map((quote) => wordsIn(terms.filter(within(quote)))).filter((words) => words.length),
    words: wordsIn(termsIn(mended)).slice(0, MOST_TERMS).map(({ term }) => term),
    corrected: typos.length ? mended.trim() : "",
  };
}

const wordsOf = ({ meant, term }) => wordsIn(termsIn(meant ?? term)).map((word) => word.term);
const isWord = ({ stems, role, term }) => stems.size && role !== "operator" && !isPaired(term); // A pair is two already.
const isTelling = (pair) => pair.every(isWord) && !pair.every(({ isGrammar }) => isGrammar);

/** A function word is looked for everywhere if it is meant as itself, as `WHERE` is. Otherwise only in titles. */
function chooseSense(reading, literally) {
  for (const stem of [...reading.stems.keys()].filter(isLiteral)) {
    const isWanted = literally && stem === `=${reading.meant ?? reading.term}`;
    reading.stems.delete(isWanted ? stem.slice(1) : stem);
    reading.isGrammar ||= !literally && reading.stems.get(stem.slice(1)) === Math.max(...reading.stems.values());
  }
}

/** What a term may stand for: its `stems` with the trust in each, and the written `forms` that have those stems. */
async function readingOf(typed, { quoted, unfinished }, shards) {
  const { term, role } = typed;
  const [start, end] = listKeys(term);
  let words = await shards.words(start);
  const reading = { ...typed, stems: new Map(), share: 1, size: Math.max(wordsIn([typed]).length, 1), quoted };
  const { stems } = reading;
  const trust = (found, amount, most) => {
    const chosen = found.sort((a, b) => b.count - a.count).slice(0, most);
    for (const stem of chosen.flatMap((word) => word.stems)) stems.set(stem, Math.max(amount, stems.get(stem) ?? 0));
    return chosen[0]?.form;
  };
  const exact = trust(words.filter(({ form }) => form === term), TRUST.exact);
  if (isPaired(term)) {
    if (term.length === 1) trust([...words, ...(await shards.words(end))], TRUST.completion, 5 * MOST_COMPLETIONS);
    // Each character is in two pairs, and many a pair straddles two words.
    return { ...reading, forms: new Set([term]), share: PAIR_SHARE };
  }
  if (unfinished && term.length > 1 && !(exact && role === "operator")) {
    const longer = words.filter(({ form }) => form !== term && form.startsWith(term));
    trust(longer, exact ? TRUST.longerWord : TRUST.completion, exact ? 2 : MOST_COMPLETIONS);
  }
  if (!stems.size && !quoted && term.length > 3 && /\p{L}{2}/u.test(term)) {
    const keys = term.length === 4 ? [end, `^${term[0]}${term[2]}`] : [end];
    words = words.concat(...(await Promise.all(keys.map((key) => shards.words(key)))));
    reading.meant = trust(words.filter(({ form }) => oneTypoApart(form, term)), TRUST.typo, 4);
    // An ending that no page uses: "configuring" on a site that only says "configure".
    const fits = (stem) => stem.length > 3 && term.length - stem.length < 5 && term.startsWith(stem);
    if (!stems.size && !typed.parts.length) trust(words.filter((word) => word.stems.some(fits)), TRUST.ending, 2);
  }
  const forms = words.filter((word) => word.stems.some((stem) => stems.has(stem))).map(({ form }) => form);
  return { ...reading, forms: new Set(forms) };
}
