// Colour whose meaning shows only beside other lines. It is put into words before the codes go.

import stripAnsi from 'strip-ansi';

const COLOURED_HUNK_HEADER = /^\x1b\[36m@@ /;
const COLOURED_FILE_OR_COMMIT = /^\x1b\[(?:1mdiff |33mcommit )/;
/** In a diff of whole lines, each change starts with its sign. */
const SIGNED_CHANGE = /^\x1b\[(?:31m-|32m\+)/;
const CHANGED_WORDS = /\x1b\[3([12])m([^\x1b]+)\x1b\[m/g;

const TRAFFIC_LIGHT = /\x1b\[(?:\d;)?[39]([123])(?:;\d)?m/g;
const COLOUR_NAMES: Record<string, string> = { 1: 'red', 2: 'green', 3: 'yellow' };
const STATUS_IN_WORDS =
  /err|fail|warn|fatal|pass|skip|\bok\b|\b(?:up|down)\b|success|modified|deleted|[✓✔✗✘✖✕×❌⚠●⬤■◉]|^\s*[-+<>EF?MAD]{1,2}(?:\s|$)|^[-+]|\d%/i;
const MIN_ROWS = 3;

/** The raw lines, with marks for the changes of a word diff, and the colour of rows that nothing else tells apart. */
export function spellOutColours(raw: readonly string[]): string[] {
  const lines = [...raw];
  markWordDiffs(lines);
  nameRowColours(lines);
  return lines;
}

/** Writes the marks that `git diff --word-diff` would have: `[-old-]` and `{+new+}`. */
function markWordDiffs(lines: string[]): void {
  let hunk: number[] | undefined;
  const hunks: number[][] = [];
  for (const [at, line] of lines.entries()) {
    if (COLOURED_HUNK_HEADER.test(line)) {
      hunk = [];
      hunks.push(hunk);
    } else if (COLOURED_FILE_OR_COMMIT.test(line)) hunk = undefined;
    else if (line.includes('\x1b[31m') || line.includes('\x1b[32m')) hunk?.push(at);
  }
  const ofWords = hunks.filter((changed) => !changed.every((at) => SIGNED_CHANGE.test(lines[at] as string)));
  for (const at of ofWords.flat()) {
    lines[at] = (lines[at] as string).replace(CHANGED_WORDS, (_, colour: string, words: string) => {
      if (/^(?:\[-|\{\+)/.test(words)) return words;
      return colour === '1' ? `[-${words}-]` : `{+${words}+}`;
    });
  }
}

/** The colour of a line that has just one of red, green and yellow. */
function soleColour(line: string): string | undefined {
  if (!line.includes('\x1b')) return undefined;
  const colours = new Set([...line.matchAll(TRAFFIC_LIGHT)].map(([, digit]) => COLOUR_NAMES[digit as string]));
  return colours.size === 1 ? [...colours][0] : undefined;
}

/** In a run of green and red rows, such as the names of services, those that are not green say their colour. */
function nameRowColours(lines: string[]): void {
  const colours = lines.map(soleColour);
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    for (end = start; colours[end]; ) end++;
    if (end - start < MIN_ROWS || !colours.slice(start, end).includes('green')) continue;
    for (let at = start; at < end; at++) {
      const line = lines[at] as string;
      if (colours[at] === 'green' || STATUS_IN_WORDS.test(stripAnsi(line))) continue;
      lines[at] = line.replace(/\r?$/, ` (${colours[at]})`);
    }
  }
}
