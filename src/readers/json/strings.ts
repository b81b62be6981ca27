// How a long string in JSON can be shortened. That depends on what it holds: an address, a log, data or prose.
import { clipMark, mark } from '../../deliver/marks.js';
import { CI_PREFIX } from '../../unwrap/lanes.js';
import { clip } from '../clip.js';
import { isLogText } from '../log/entries.js';
import type { Context } from '../reader.js';

/** The characters that are kept of each kind of string. */
export interface Lengths {
  log: number;
  prose: number;
}

/** No shorter string is ever touched. */
export const MIN_LONG = 120;
/** One word of this length is encoded data. A shorter one may be a cursor, a token or an id. */
const MIN_ENCODED = 4000;
const ENCODED_KEPT = 100;
const URL = /^(?!data:)[a-z][\w+.-]*:\/\//i;
/** Inside prose, so long a word is a bot's encoded state, or a link with a whole prompt in it. It goes whole. */
const ENCODED_WORD = /(?<![!#-&(-;=?-~])[!#-&(-;=?-~]{600,}/g;
/** A log's first errors stay whatever its budget, but here no more than this many times over. */
const LOG_STRETCH = 2;
/** A patch is source, so it goes after prose. */
const HUNK_HEADER = /^@@ -\d/m;
const PATCH_FACTOR = 10;
const MIN_LOG_LINES = 15;
const LOG_SHARE = 0.6;
/** A long string that comes again keeps only enough of its start to be known by. */
const REPEAT = { minLength: 300, start: 60 };

/** Shortens the strings of one document, in order. Tokens go in and come out as JSON spells them. */
export function stringShortener(lengths: Lengths, context: Context): (token: string) => string {
  const said = new Set<string>();
  return (token) => {
    if (token.length < MIN_LONG || !token.startsWith('"')) return token;
    const text: string = JSON.parse(token);
    const isRepeat = said.has(token) && /\s/.test(text);
    if (token.length >= REPEAT.minLength) said.add(token);
    const shortened = isRepeat
      ? startOf(text) + mark('same as the text above that starts so')
      : shortenText(text, lengths, context);
    return shortened === text ? token : JSON.stringify(shortened);
  };
}

const startOf = (text: string): string => [...text.slice(0, 2 * REPEAT.start)].slice(0, REPEAT.start).join('');

function shortenText(text: string, { log, prose }: Lengths, context: Context): string {
  if (!/\s/.test(text)) return text.length < MIN_ENCODED || URL.test(text) ? text : clip(text, ENCODED_KEPT);
  if (text.length > log && isLog(text)) return clip(context.reduceEmbedded(text, log), log * LOG_STRETCH);
  if (HUNK_HEADER.test(text)) return clip(text, prose * PATCH_FACTOR);
  return clip(
    text.replace(ENCODED_WORD, (word) => clipMark(word.length)),
    prose,
  );
}

function isLog(text: string): boolean {
  const lines = text.split('\n');
  const isLogLine = (line: string): boolean => isLogText(line.slice(0, 200)) || CI_PREFIX.test(line);
  // A report that quotes a log starts in its author's words.
  const startsAsLog = lines.slice(0, 3).some(isLogLine);
  return lines.length >= MIN_LOG_LINES && startsAsLog && lines.filter(isLogLine).length > lines.length * LOG_SHARE;
}

export const isProse = (token: string): boolean => token.length >= MIN_LONG && token.includes(' ');
