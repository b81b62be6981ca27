// A long directory or URL that many lines spell out is said once.

import { mark } from '../../deliver/marks.js';
import { decodes, type Line, rewrite } from '../lines.js';

const ROOTED_PATH = /(?<![\w/.:~-])(?:https?:\/)?(?:\/[\w.@+-]+){2,12}\//g;
/** From here on a path is the project's own, which the agent will type as it reads it. */
const SOURCE_FOLDER = /\/(?:src|tests?)\/$/;
const STAND_IN = '…/';
const MIN_LENGTH = 20;
const MIN_USES = 5;
const MIN_SAVED_SIZE = 200;

export function foldSharedPath(lines: readonly Line[]): void {
  const shown = lines.filter((line) => line.state === 'shown' && line.text.includes('/') && decodes(line));
  if (shown.length < MIN_USES || shown.some(({ text }) => text.includes(STAND_IN))) return;
  const uses = new Map<string, number>();
  for (const { text } of shown) {
    for (const [path] of text.matchAll(ROOTED_PATH)) {
      for (let end = path.indexOf('/', MIN_LENGTH); end >= 0; end = path.indexOf('/', end + 1)) {
        const start = path.slice(0, end + 1);
        if (SOURCE_FOLDER.test(start)) break;
        uses.set(start, (uses.get(start) ?? 0) + 1);
      }
    }
  }
  const savedBy = ([path, count]: [string, number]): number => (count < MIN_USES ? 0 : (count - 1) * path.length);
  const best = [...uses].reduce((a, b) => (savedBy(b) > savedBy(a) ? b : a), ['', 0]);
  if (savedBy(best) < MIN_SAVED_SIZE) return;

  const [shared] = best;
  let note = `${mark(`${STAND_IN} stands for ${shared}`)}\n`;
  for (const line of shown) {
    const text = line.text.replace(ROOTED_PATH, (path) =>
      path.startsWith(shared) ? STAND_IN + path.slice(shared.length) : path,
    );
    if (text === line.text) continue;
    rewrite(line, note + text, 'prefixes');
    note = '';
  }
}
