// Which passages tell the most, for when not all can be shown.
import { survey } from '../odd.js';
import type { Passage, ShownHit } from './files.js';

/** From the most telling down. */
export const INTERESTS = [
  'unlike the rest',
  'an error in a log',
  'a definition',
  'a new name',
  'a new wording',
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
const NUMBER_AND_INDENT = /^\s*L?\d*[:-]?\s*/;

const isLoggedError = ({ lane, text }: ShownHit): boolean =>
  lane !== undefined && /##\[error\]|\berror: |\bFAILED\b/i.test(text);

export function interestsOf(passages: readonly Passage[]): Map<Passage, Interest> {
  const texts = passages.map((passage) => {
    const match = passage.find(({ isContext }) => !isContext) ?? passage[0];
    return match?.text.slice(0, LONG_LINE + 1).replace(NUMBER_AND_INDENT, '') ?? '';
  });
  const { odd, templates } = survey(texts);
  const rare = odd.filter(({ rarity, nth }) => rarity <= MAX_RARITY && nth === 0).slice(0, MAX_ODD);
  const oddPlaces = new Set(rare.map(({ at }) => at));
  const seen = new Set<string | number>();
  const isNew = (key: string | number): boolean => seen.size < seen.add(key).size;

  const interestOf = (text: string, at: number): Interest => {
    if (passages[at]?.some(isLoggedError)) return 'an error in a log';
    if (passages[at]?.some((hit) => !hit.isContext && hit.text.length > LONG_LINE)) return 'very long';
    const hasNewName = (text.match(IDENTIFIER) ?? []).filter(isNew).length > 0;
    const hasNewWording = isNew(templates[at] as number);
    if (oddPlaces.has(at)) return 'unlike the rest';
    if (DEFINITION.test(text) && (hasNewName || hasNewWording)) return 'a definition';
    if (hasNewName) return 'a new name';
    return hasNewWording ? 'a new wording' : 'like another';
  };
  return new Map(texts.map((text, at) => [passages[at] as Passage, interestOf(text, at)]));
}
