// Finds the passages of a document that best show why it matched.

import { placesOf } from "./phrases.js";
import { flattened, isPaired, termsIn } from "./terms.js";

const LENGTH = 180;
const MOST_SECTIONS = 3;
const [HEADED, CONTINUED, LINKS] = [0, 1, 2];

/** Where a text has what the query asks for: {start, end, what}, where `what` is a reading or a phrase. */
function matchesIn(text, { readings, phrases }) {
  const terms = termsIn(text);
  const quoted = readings.filter((reading) => reading.quoted && reading.role !== "operator");
  const matches = phrases.flatMap((words) => {
    words.rarity ??= quoted.reduce((sum, { rarity }) => sum + rarity, 0.1) / phrases.length;
    return placesOf(words, text, terms).map(([start, end]) => ({ start, end, what: words }));
  });
  const all = flattened(terms);
  for (const what of readings.filter((reading) => !quoted.includes(reading))) {
    if (isPaired(what.term)) {
      for (const { 0: found, index } of text.matchAll(what.term)) matches.push({ start: index, end: index + found.length, what });
      continue;
    }
    let found = all.filter(({ term }) => what.forms.has(term));
    // Only the index knows where a compound had its soft hyphens.
    if (!found.length && what.term.length > 3) found = terms.filter(({ term }) => term.includes(what.term)).map((one) => ({ ...one, faint: true }));
    matches.push(...found.map(({ start, end, faint }) => ({ start, end, what, faint })));
  }
  return matches.sort((a, b) => a.start - b.start);
}

/** The same as [start, end] ranges. Matches side by side make one, and function words alone make none. */
export function marksIn(text, query) {
  const marks = [];
  for (const { start, end, what } of matchesIn(text, query)) {
    const last = marks.at(-1);
    if (last && start <= last.end + (text[last.end] === " ")) Object.assign(last, { end: Math.max(last.end, end), tells: last.tells || !what.isGrammar });
    else marks.push({ start, end, tells: !what.isGrammar });
  }
  return marks.filter(({ tells }) => tells).map(({ start, end }) => [start, end]);
}

/** The rarity of all that the matches have, each thing once. */
function worthOf(matches) {
  const worths = new Map();
  for (const { what, faint } of matches) worths.set(what, Math.max(worths.get(what) ?? 0, what.rarity * (faint ? 0.1 : 1)));
  return [...worths.values()].reduce((sum, worth) => sum + worth, 0);
}

/** The passage to open at, and the best sections that have an anchor: {anchor, heading, excerpt}. */
export function passagesOf(parts, query) {
  const { title, description } = parts[0];
  const titled = matchesIn(title, query);
  // An anchor may come straight after a heading, whose text then is the next section's.
  const withText = ([anchor, heading, text, kind], at, all) => [anchor, heading, text || (all[at + 1]?.[3] === CONTINUED ? all[at + 1][2] : ""), kind];
  const passages = parts.flatMap(({ sections }) => sections.map(withText)).map((one) => bestIn(one, titled, query)).filter(Boolean);
  passages.sort((a, b) => b.score - a.score);
  const shown = ({ anchor, heading, text, start }) => ({
    anchor, heading: heading === title ? "" : heading, excerpt: cut(text, start) || description || title,
  });
  const sections = [];
  for (const passage of passages) {
    const isNew = sections.every(({ anchor, text }) => anchor !== passage.anchor && text !== passage.text);
    const isWanted = passage.anchor && !passage.isLinks && passage.worth > 0.6 * passages[0].worth;
    if (isNew && isWanted && sections.length < MOST_SECTIONS) sections.push(passage);
  }
  // A page whose title answers the query opens at its top. So does one whose description answers it best.
  const best = passages[0]?.worth ?? 0;
  const opensAtTop = worthOf(titled) >= best - 1e-9 || worthOf([...titled, ...matchesIn(description, query)]) > best + 1e-9;
  const top = { anchor: "", heading: "", excerpt: description || title };
  return { opening: opensAtTop ? top : shown(passages[0]), sections: sections.map(shown) };
}

/** A match counts for more in the heading, at the section's start, and beside the next one. */
function bestIn([anchor, heading, text, kind], titled, query) {
  const above = matchesIn(heading, query);
  const matches = matchesIn(text, query).slice(0, 300);
  const headed = kind === HEADED ? worthOf(above) * (0.5 + 0.3 * Math.min(lengthOf(above) / heading.length, 1) || 0) : 0;
  let best;
  for (const start of [...(headed ? [0] : []), ...matches.map((match) => match.start)]) {
    const near = matches.filter((match) => match.start >= start && match.start < start + LENGTH * 0.7);
    if ([...above, ...near].every(({ what }) => what.isGrammar)) continue;
    const together = near.filter((match, at) => at && match.what !== near[at - 1].what && match.start - near[at - 1].end < 2);
    const worth = worthOf([...titled, ...above, ...near]);
    const score = (worth + headed + 0.2 * worthOf(together) + (0.4 * worthOf(near)) / (1 + start / 200)) * (kind === LINKS ? 0.3 : 1);
    if (score > (best?.score ?? 0)) best = { anchor, heading, text, start, worth, score, isLinks: kind === LINKS };
  }
  return best;
}

const lengthOf = (matches) => matches.reduce((sum, { start, end }) => sum + end - start, 0);

function cut(text, match) {
  const lead = Math.max(match - 45, 0);
  const boundary = (pattern) => pattern.exec(text.slice(lead, match));
  const sentence = boundary(/^.*(?:[.!?]\s|[。！？])/s);
  const start = lead + ((sentence ?? (lead ? boundary(/^\S*\s/) : null))?.[0].length ?? 0);
  const space = text.lastIndexOf(" ", start + LENGTH);
  const end = text.length <= start + LENGTH || space < start + LENGTH * 0.75 ? start + LENGTH : space;
  const passage = text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  const line = passage.trim().replace(/(?<![.!?:,;。！？])\n/g, " · ").replaceAll("\n", " "); // Items and cells stay apart.
  return `${start && !sentence ? "…" : ""}${line}${end < text.length ? "…" : ""}`;
}
