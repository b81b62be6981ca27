// The only changes ever made to a hit's text: a window into minified code, and a CI log without its timestamps.
import type { Mechanism } from '../../model/mechanisms.js';
import { CI_PREFIX } from '../../unwrap/lanes.js';
import { keepWindows } from '../clip.js';
import type { Context } from '../reader.js';

/** A paragraph of prose can pass the first length, but it has spaces. Nothing hand-written passes the second. */
const MINIFIED_LENGTH = 1000;
const MAX_PROSE_LENGTH = 4000;
const MAX_WORD_LENGTH = 12;
/** What stays of a minified line: its start, and this much around each of the first matches. */
const START = 60;
const WINDOW = { before: 75, after: 225 };
const MAX_WINDOWS = 6;

export interface HitText {
  text: string;
  /** The job and the step of a CI log's line, which were taken off. */
  lane?: string;
  shortenedBy?: Mechanism;
}

/** `rest` is a hit's line after its path. */
export function hitText(rest: string, hasPath: boolean, context: Context): HitText {
  const [prefix, number = '', lane = ''] = (context.allows('timestamps') && CI_PREFIX.exec(rest)) || [];
  const untimed: HitText = prefix
    ? {
        text: number + (hasPath ? lane : '') + rest.slice(prefix.length),
        lane: lane.trimEnd(),
        shortenedBy: 'timestamps',
      }
    : { text: rest };
  if (!isMinified(untimed.text) || !context.allows('long-lines')) return untimed;
  const windows = windowsAround(untimed.text.toLowerCase(), soughtWords(context));
  return { ...untimed, text: keepWindows(untimed.text, windows), shortenedBy: 'long-lines' };
}

function isMinified(text: string): boolean {
  if (text.length <= MINIFIED_LENGTH) return false;
  return text.length > MAX_PROSE_LENGTH || text.split(' ').length < text.length / MAX_WORD_LENGTH;
}

/** The plain words in the patterns, in lower case. A pattern itself is never run, since it is in another dialect. */
export function soughtWords({ parts }: Context): string[] {
  const patterns = parts.flatMap(({ sought, argv }) => sought ?? argv.slice(1)).join(' ');
  const withoutClasses = patterns.toLowerCase().replace(/\\[a-z]|\[[^\]]*\]/g, ' ');
  return withoutClasses.match(/[\w-]{3,}/g) ?? [];
}

function windowsAround(text: string, words: readonly string[]): [number, number][] {
  // A long word is the most telling, and each word gets its first match before any gets its second.
  const telling = words.toSorted((a, b) => b.length - a.length).slice(0, MAX_WINDOWS);
  const matches = telling.flatMap((word) => placesOf(word, text).map((at, nth) => ({ at, nth })));
  const first = matches.sort((a, b) => a.nth - b.nth).slice(0, MAX_WINDOWS);
  if (first.length === 0) return [[0, MINIFIED_LENGTH / 2]];
  const centres = first.map(({ at }) => at).sort((a, b) => a - b);
  return [[0, START], ...centres.map((at): [number, number] => [at - WINDOW.before, at + WINDOW.after])];
}

function placesOf(word: string, text: string): number[] {
  const places: number[] = [];
  for (
    let at = text.indexOf(word);
    at >= 0 && places.length < MAX_WINDOWS;
    at = text.indexOf(word, at + WINDOW.after)
  ) {
    places.push(at);
  }
  return places;
}
