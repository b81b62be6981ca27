// Where records of many lines start and end, and which of their lines name them.
import type { Line } from '../../model/line.js';

export interface NamedRecord {
  readonly lines: readonly Line[];
  readonly name: string;
  readonly nameLines: readonly Line[];
  /** Records of one kind are compared with each other. */
  readonly kind: string;
  /** It is about to be destroyed. */
  readonly isUrgent: boolean;
}

const MIN_RECORDS = 3;
/** Shorter records are rows of a list. */
const MIN_LINES_PER_RECORD = 5;

const RESOURCE_CHANGE = /^ {2}# (\S.*?) ((?:will|must) be .*|has (?:moved|changed|been).*|is tainted.*)$/;
const RESOURCE_START = /^\s*\S* ?(?:resource|data) "([\w-]+)"/;
const RESOURCE_END = /^ {4}\}$/;
/** A margin that holds more than a change's sign belongs to the text after the changes. */
const AFTER_RESOURCES = /^(?![-+]\/[-+] )\S/;

const YAML_LINE = /^(?:[\w./-][\w ./()-]*[:=]|- |---$|#|\s|$)/;
const KEY_AND_VALUE = /^[\s-]*[\w./-][\w ./()-]*(?::(?: |$)|=)/;
const FIRST_KEY = /^(?:- )?[A-Za-z][\w ./-]*?\s*[:=](?= *\S)/;
const ORIGIN = /^# Source: |^Namespace: /;
/** The share of lines that must be `key: value` or below one, for a text to be records and not source or prose. */
const KEYED_SHARE = 0.95;

export const startsResourceChange = ({ body }: Line): boolean => RESOURCE_CHANGE.test(body);

/** Each run of neighbouring records. */
export function recordRunsIn(lines: readonly Line[]): NamedRecord[][] {
  const changes = resourceChanges(lines);
  const runs = changes.length > 0 ? changes : keyedRecords(lines);
  return runs.filter((run) => run.length >= MIN_RECORDS);
}

/** The changes of a Terraform plan: a comment that names a resource and its fate, and then its block. */
function resourceChanges(lines: readonly Line[]): NamedRecord[][] {
  const runs: NamedRecord[][] = [];
  let previousEnd = -1;
  for (let at = 0; at < lines.length; at++) {
    const [, name, fate = ''] = RESOURCE_CHANGE.exec((lines[at] as Line).body) ?? [];
    if (name === undefined) continue;
    let end = at + 1;
    const isOver = (): boolean =>
      RESOURCE_END.test(lines[end - 1]?.body ?? '') || AFTER_RESOURCES.test(lines[end]?.body ?? '');
    while (end < lines.length && !isOver()) end++;
    if (lines[end]?.body === '') end++;

    const own = lines.slice(at, end);
    // A second comment says why: "(because it is not in configuration)".
    const nameLines = own.slice(
      0,
      Math.max(
        1,
        own.findIndex(({ body }) => RESOURCE_START.test(body)),
      ),
    );
    const type = RESOURCE_START.exec(own[nameLines.length]?.body ?? '')?.[1];
    const isUrgent = /destroyed|replaced/.test(fate);
    if (at !== previousEnd) runs.push([]);
    runs.at(-1)?.push({ lines: own, name, nameLines, kind: `${type} ${fate}`, isUrgent });
    previousEnd = end;
    at = end - 1;
  }
  return runs;
}

/** The documents of a YAML stream, or paragraphs that each start with the same key. */
function keyedRecords(lines: readonly Line[]): NamedRecord[][] {
  const startsWith = (start: string): number[] => [...lines.keys()].filter((at) => lines[at]?.body.startsWith(start));
  if (lines.filter(({ body }) => KEY_AND_VALUE.test(body)).length <= lines.length / 2) return [];
  if (lines.filter(({ body }) => YAML_LINE.test(body)).length < lines.length * KEYED_SHARE) return [];

  const separators = startsWith('---');
  const firstKey = FIRST_KEY.exec((lines[0] as Line).body)?.[0];
  const candidates = [
    separators.length > 0 ? [...new Set([0, ...separators])] : [],

    firstKey ? startsWith(firstKey) : [],
  ];
  const starts = candidates.find((places) => places.length >= MIN_RECORDS) ?? [];
  const longEnough = starts.filter((start, at) => (starts[at + 1] ?? lines.length) - start >= MIN_LINES_PER_RECORD);
  if (longEnough.length < Math.max(MIN_RECORDS, starts.length / 2)) return [];

  return [starts.map((start, at) => keyedRecord(lines.slice(start, starts[at + 1])))];
}

function keyedRecord(lines: readonly Line[]): NamedRecord {
  const [first] = lines as [Line];
  const kindLine = lines.find(({ body }) => body.startsWith('kind: '));
  const metadata = lines.findIndex(({ body }) => body === 'metadata:');
  const inMetadata = (key: string): Line | undefined =>
    metadata < 0 ? undefined : lines.slice(metadata).find(({ body }) => body.startsWith(`  ${key}: `));
  const nameLine = inMetadata('name') ?? lines.find(({ body }) => FIRST_KEY.test(body)) ?? first;

  const naming = new Set([first, kindLine, lines[metadata], nameLine, inMetadata('namespace')]);
  const nameLines = lines.filter((line, at) => naming.has(line) || (at <= 1 && ORIGIN.test(line.body)));
  const name = [kindLine, nameLine].flatMap((line) => line?.body.replace(/^[^:=]*[:=]\s*/, '') ?? []).join(' ');
  return { lines, name, nameLines, kind: kindLine?.body.trim() ?? '', isUrgent: false };
}
