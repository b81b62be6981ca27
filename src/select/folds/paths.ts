// A long directory or URL that many lines spell out is said once.
import { mark } from '../../deliver/marks.js';
import type { Entry } from './entry.js';

const ROOTED_PATH = /(?<![\w/.:~-])(?:https?:\/|node_modules)?(?:\/[\w.@+-]+){2,12}\//g;
/** From here on a path is the project's own, which the agent will type as it reads it. */
const SOURCE_FOLDER = /\/(?:src|tests?)\/$/;
/** Quoted source and compared values must read as they are. */
const QUOTED = /^\s*(?:[E+>-] |\d+ *[|│]|(?:expected|received|actual|left|right|want|got)\b)/i;
const STAND_IN = '…/';
const MIN_LENGTH = 20;
const MIN_USES = 5;
const MIN_SAVED_SIZE = 200;

const mayFold = ({ text }: Entry): boolean => text.includes('/') && !QUOTED.test(text);

export function foldSharedPath(entries: readonly Entry[]): readonly Entry[] {
  const shared = entries.some(({ text }) => text.includes(STAND_IN)) ? '' : dearestPath(entries.filter(mayFold));
  if (!shared) return entries;

  const shorten = (path: string): string => (path.startsWith(shared) ? STAND_IN + path.slice(shared.length) : path);
  let note = `${mark(`${STAND_IN} stands for ${shared}`)}\n`;
  return entries.map((entry) => {
    const text = mayFold(entry) ? entry.text.replace(ROOTED_PATH, shorten) : entry.text;
    if (text === entry.text) return entry;
    const folded: Entry = { ...entry, text: note + text, mechanism: entry.mechanism ?? 'prefixes' };
    note = '';
    return folded;
  });
}

/** The start of a path that takes up the most characters in all. */
function dearestPath(entries: readonly Entry[]): string {
  if (entries.length < MIN_USES) return '';
  const uses = new Map<string, number>();
  for (const { text } of entries) {
    for (const path of text.match(ROOTED_PATH) ?? []) {
      for (let end = path.indexOf('/', MIN_LENGTH); end >= 0; end = path.indexOf('/', end + 1)) {
        const start = path.slice(0, end + 1);
        if (SOURCE_FOLDER.test(start)) break;
        uses.set(start, (uses.get(start) ?? 0) + 1);
      }
    }
  }
  let best = { path: '', saved: MIN_SAVED_SIZE };
  for (const [path, count] of uses) {
    const saved = (count - 1) * path.length;
    if (count >= MIN_USES && saved > best.saved) best = { path, saved };
  }
  return best.path;
}
