// Single lines of files that a search or a diff showed. Nothing points at them, but they tell that a file has changed.

export interface Glimpse {
  file: string;
  number: number;
  text: string;
}

/** More would cost every later call more to load than they are likely to prevent. */
const MAX_GLIMPSES = 200;
const MAX_BYTES = 64_000;
const HIT = /^(?:([^\s:]*[./][^\s:]*):)?(\d+):(.*)$/s;
const NEW_FILE = /^\+\+\+ (?:b\/)?(.+)/;
const HUNK = /^@@ -\d+(?:,\d+)? \+(\d+)/;

/** `searched` is the file that hits without a path are in. */
export function hitsIn(output: Buffer, searched?: string): Glimpse[] {
  const hits = firstLines(output).flatMap((line) => {
    const [, file = searched, number, text = ''] = HIT.exec(line) ?? [];
    return file && number ? [{ file, number: Number(number), text }] : [];
  });
  return hits.slice(0, MAX_GLIMPSES);
}

export function addedLinesIn(output: Buffer): Glimpse[] {
  const added: Glimpse[] = [];
  let file: string | undefined;
  let number = 0;
  for (const line of firstLines(output)) {
    const named = NEW_FILE.exec(line)?.[1];
    const first = HUNK.exec(line)?.[1];
    if (named) file = named;
    else if (first) number = Number(first);
    else if (line.startsWith(' ')) number++;
    else if (line.startsWith('+') && file) added.push({ file, number: number++, text: line.slice(1) });
  }
  return added.slice(0, MAX_GLIMPSES);
}

const firstLines = (output: Buffer): string[] => output.toString('utf8', 0, MAX_BYTES).split('\n');
