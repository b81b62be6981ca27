// Which passages tell the most, for when not all can be shown.
import { survey } from '../odd.js';
import type { Passage, ShownHit } from './files.js';

/** From the most telling down. */
export const INTERESTS = [
  'unlike the rest',
  'an error in a log',
  'one of few for its word',
  'a definition',
  'a new name',
  'a new wording',
  'an import or markup',
  'like another',
  'very long',
] as const;
export type Interest = (typeof INTERESTS)[number];

/** More odd hits than this are no longer the exceptions. */
const MAX_ODD = 20;
const MAX_RARITY = 0.1;
/** A line this long is data, and costs as much as five hits in code. */
const LONG_LINE = 400;

const MODIFIERS = /(?:(?:pub(?:\(\w+\))?|export|default|async|static|public|private|abstract)\s+)*/.source;
const KEYWORDS = /(?:fn|def|func|function|class|struct|enum|trait|impl|interface|type)\b/.source;
const DEFINITION = new RegExp(`^${MODIFIERS}${KEYWORDS}`);
/** `snake_case`, `camelCase` and `utf8`: what the agent cannot guess. */
const IDENTIFIER = /\b[A-Za-z][a-z]*[_A-Z\d]\w{2,}/g;
const IMPORT = /^(?:import |from \S+ import |use [\w:]+::|using [\w.]+;|#include |require[ (]|export .* from )/;
const MARKUP_FILE = /\.(?:html?|s?css|svg|map|snap|lock)$/;
/** Of `a|b|c`, a word with no more hits than this is probably what the search was hoping for. */
const MAX_SCARCE = 8;
const MAX_WORDS = 30;
const NUMBER_AND_INDENT = /^\s*L?\d*[:-]?\s*/;

const isLoggedError = ({ lane, text }: ShownHit): boolean =>
  lane !== undefined && /##\[error\]|\berror: |\bFAILED\b/i.test(text);

/** `words` are what was searched for, in lower case. */
export function interestsOf(passages: readonly Passage[], words: readonly string[]): Map<Passage, Interest> {
  const texts = passages.map((passage) => {
    const match = passage.find(({ isContext }) => !isContext) ?? passage[0];
    return match?.text.slice(0, LONG_LINE + 1).replace(NUMBER_AND_INDENT, '') ?? '';
  });
  const { odd, templates } = survey(texts);
  const rare = odd.filter(({ rarity, nth }) => rarity <= MAX_RARITY && nth === 0).slice(0, MAX_ODD);
  const oddPlaces = new Set(rare.map(({ at }) => at));
  const scarce = scarceHits(texts, words);
  const seen = new Set<string | number>();
  const isNew = (key: string | number): boolean => seen.size < seen.add(key).size;

  const interestOf = (text: string, at: number): Interest => {
    if (passages[at]?.some(isLoggedError)) return 'an error in a log';
    if (passages[at]?.some((hit) => !hit.isContext && hit.text.length > LONG_LINE)) return 'very long';
    if (scarce.has(at)) return 'one of few for its word';
    if (MARKUP_FILE.test(passages[at]?.[0]?.path ?? '') && !oddPlaces.has(at)) return 'an import or markup';
    const hasNewName = (text.match(IDENTIFIER) ?? []).filter(isNew).length > 0;
    const hasNewWording = isNew(templates[at] as number);
    if (oddPlaces.has(at)) return 'unlike the rest';
    if (IMPORT.test(text) && !hasNewName) return 'an import or markup';
    if (DEFINITION.test(text) && (hasNewName || hasNewWording)) return 'a definition';
    if (hasNewName) return 'a new name';
    return hasNewWording ? 'a new wording' : 'like another';
  };
  return new Map(texts.map((text, at) => [passages[at] as Passage, interestOf(text, at)]));
}

/** The places of the texts that hold a word which few others do. */
function scarceHits(texts: readonly string[], words: readonly string[]): Set<number> {
  const distinct = [...new Set(words)].slice(0, MAX_WORDS);
  const lowerCase = distinct.length > 1 ? texts.map((text) => text.toLowerCase()) : [];
  const places = distinct.map((word) => [...lowerCase.keys()].filter((at) => lowerCase[at]?.includes(word)));
  return new Set(places.filter(({ length }) => length <= MAX_SCARCE).flat());
}
