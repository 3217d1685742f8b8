// Finds the passage of a document that best shows why it matched.

import { fold, TERM } from "./terms.js";

const LENGTH = 180;

/** Where the query's words stand in a text: [start, end, which word]. */
export function matchesIn(text, readings) {
  const matches = [];
  for (const { 0: word, 1: run, index } of text.matchAll(TERM)) {
    const folded = run ? "" : fold(word);
    readings.forEach(({ forms }, which) => {
      if (!run && forms.has(folded)) matches.push([index, index + word.length, which]);
      for (const form of run ? forms : []) {
        for (let at = run.indexOf(form); at >= 0; at = run.indexOf(form, at + 1)) {
          matches.push([index + at, index + at + form.length, which]);
        }
      }
    });
  }
  return matches.sort((a, b) => a[0] - b[0]);
}

/** The same as [start, end] ranges that do not touch. */
export function marksIn(text, readings) {
  const marks = [];
  for (const [start, end] of matchesIn(text, readings)) {
    const last = marks.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return marks;
}

export function bestPassage({ title, description, sections }, readings) {
  const worth = (matches) => [...new Set(matches.map((m) => m[2]))].reduce((sum, at) => sum + readings[at].rarity, 0);
  // A page whose title or description answers the query opens at its top.
  let best = { worth: worth(matchesIn(`${title} ${description}`, readings)), anchor: "", heading: "", text: description };
  for (const [anchor, heading, text] of sections) {
    const [above, matches] = [matchesIn(heading, readings), matchesIn(text, readings).slice(0, 300)];
    for (const [start] of above.length ? [[0], ...matches] : matches) {
      const near = matches.filter(([at]) => at >= start && at < start + LENGTH * 0.7);
      const found = worth([...above, ...near]) + (best.anchor ? worth(above) / 100 : 0);
      if (found > best.worth + 1e-9) best = { worth: found, anchor, heading, text: cut(text, start) || description };
    }
  }
  return { ...best, heading: best.heading === title ? "" : best.heading, text: best.text || title };
}

function cut(text, match) {
  const lead = Math.max(match - 45, 0);
  const boundary = (pattern) => pattern.exec(text.slice(lead, match));
  const sentence = boundary(/^.*(?:[.!?] |[。！？])/s);
  const start = lead + ((sentence ?? (lead ? boundary(/^\S*\s/) : null))?.[0].length ?? 0);
  const space = text.lastIndexOf(" ", start + LENGTH);
  const end = text.length <= start + LENGTH || space < start + LENGTH * 0.75 ? start + LENGTH : space;
  const passage = text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start && !sentence ? "…" : ""}${passage}${end < text.length ? "…" : ""}`;
}
