// Finds a quoted phrase: first the parts that may have it, then the place in a text.

import { isPaired, termsIn, wordsIn } from "./terms.js";

/** The parts that may hold a phrase, by document. The readings have been ranked. */
export async function candidatesFor(words, readings, shards) {
  const isWhole = ({ term }) => !isPaired(term) || term.length > 1; // A lone character is half of a pair in the text.
  const pairs = words.slice(1).map((word, at) => [words[at], word]).filter((pair) => pair.every(isWhole));
  const lists = await Promise.all(pairs.map(([first, second]) => shards.neighbours(first.term, second.term)));
  if (!lists.length) {
    const rarest = readings.filter(({ quoted, term }) => quoted && words.some((word) => word.term === term));
    const { documents = [] } = rarest.sort((a, b) => b.rarity - a.rarity)[0] ?? {};
    return new Map([...documents].map(([number, { parts }]) => [number, [...parts.keys()]]));
  }
  const inAll = (number) => (part) => lists.every((list) => list.get(number)?.includes(part));
  return new Map([...lists[0]].map(([number, parts]) => [number, parts.filter(inAll(number))]).filter(([, parts]) => parts.length));
}

/** The [start, end] of each place where a line of a text has the phrase. */
export function placesOf(words, text, terms = termsIn(text)) {
  const [wanted, found] = [lettered(words), lettered(wordsIn(terms))];
  const starts = [...found.keys()].filter((at) => wanted.every(({ term }, step) => found[at + step]?.term === term));
  const places = starts.map((at) => [found[at].start, found[at + wanted.length - 1].end]);
  return places.filter((place) => !text.slice(...place).includes("\n"));
}

/** The words, with single characters in place of overlapping pairs. */
function lettered(words) {
  const letters = new Map();
  for (const word of words) {
    if (!isPaired(word.term)) letters.set(word.start, word);
    else [...word.term].forEach((term, at) => letters.set(word.start + at, { term, start: word.start + at, end: word.start + at + 1 }));
  }
  return [...letters.values()];
}
