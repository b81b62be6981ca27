// The mark that stands for the failures which are not shown: how many there are, some names or places, counts by file.
import { counted, mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import { clip } from '../clip.js';
import { allSaidBy, codeOf, saidBy } from './causes.js';
import type { Failure } from './failure.js';
import { suiteOf } from './test-names.js';

export interface Others {
  example: Failure;
  /** Those with the example's cause, and those that are only like it. */
  same: readonly Failure[];
  alike: readonly Failure[];
  /** In a skimmed output, a count is only a lower bound. */
  mayBeMore: boolean;
}

const MAX_FILES = 8;
const MIN_FOLDER_LENGTH = 10;
const MAX_VALUE_LENGTH = 100;
const MAX_QUOTE_LENGTH = 160;

export interface Naming {
  isNamed(failure: Failure): boolean;
  /** Its first line is among the first distinct errors, so it is given as the tool printed it. */
  isQuoted(failure: Failure): boolean;
  /** Each name comes with the words in which its failure differs from the example. */
  values: boolean;
}

export function othersMarks(others: Others, { isNamed, isQuoted, values }: Naming): string[] {
  const { example, same, alike, mayBeMore } = others;
  const { kind } = example.item;
  const one = (failures: readonly Failure[], what: string, withValues: boolean): string[] => {
    if (failures.length === 0) return [];
    const quoted = failures.filter(isQuoted);
    const named = failures.filter((failure) => isNamed(failure) && !isQuoted(failure) && labelOf(failure, example));
    const isListed = new Set([...quoted, ...named]);
    const list = [...quoted.map(quoteOf), listOf(named, example, withValues)].filter(Boolean).join(', ');
    const unlisted = failures.filter((failure) => !isListed.has(failure));
    // Where a warning is matters less than that it is there, so that is said only where there is room.
    const rest = kind === 'warning' && !values ? '' : countsByFile(unlisted);
    const details = [list, list && rest ? `also ${rest}` : rest];
    const count = `${mayBeMore ? 'at least ' : ''}${counted(failures.length, `more ${kind}`)}`;
    const [where, said] = withFolderOnce(details.filter(Boolean).join('; '), failures);
    return [mark([`${count}${what}${where}`, said].filter(Boolean).join(': '))];
  };
  const likeness = saidBy(example) === '' ? '' : codeOf(example) ? ' with this code' : ' like this';
  const sameness = kind === 'failed test' ? ' with this same error' : ' with this same message';
  return [...one(same, sameness, false), ...one(alike, likeness, values)];
}

/** Says once the folder that all the places are in. */
function withFolderOnce(details: string, failures: readonly Failure[]): [where: string, details: string] {
  const folder = /^.*\//.exec(failures[0]?.place?.file ?? '')?.[0] ?? '';
  const isShared = failures.every(({ place, name }) => !name && place?.file.startsWith(folder));
  const parts = details.split(folder);
  if (!isShared || folder.length < MIN_FOLDER_LENGTH || parts.length <= 3) return ['', details];
  return [`, in ${folder}`, parts.join('')];
}

function quoteOf({ item, name = '' }: Failure): string {
  const said = item.head.body.replace(name, () => name.replace(SAID_TWICE, '$1 ($2)'));
  return clip(said.replace(/^[\s_=-]+|[\s_=-]+$/g, ''), MAX_QUOTE_LENGTH);
}

/** A test's name or an error's place, behind its lane if that is not the example's. */
function labelOf({ item, name, place }: Failure, example: Failure): string {
  const { lane } = item.head;
  const where = lane === example.item.head.lane ? '' : lane.replace(/[\s:|]+$/, '').replaceAll('\t', ' / ');
  return `${where} ${name ?? place?.text ?? ''}`.trim();
}

/** What neighbours in a list may share: a file before its line number, or a suite before a test's own name. */
const SHARED_START = /^(.+?)(?:(?::\d+){1,2}|\(\d+,\d+\)|:\[\d+,\d+\])$|^(.+)(?:::| [>›] )(?=(?:[^\W_]+[\W_]+){2}\w)/;
/** `test_adds_the_tax (shop.CartTests.test_adds_the_tax)` says the name twice. A short name needs its class. */
const SAID_TWICE = /^((?:[^\W_]{2,}_){2}\w+) \(([\w.]+)\.\1\)$/;

/** Each file or suite is said once: `a.ts:3:1 :9:4, b.ts:2:1`. */
function listOf(failures: readonly Failure[], example: Failure, withValues: boolean): string {
  const entries = failures.map((failure) => {
    const label = labelOf(failure, example).replace(SAID_TWICE, '$2::$1');
    const [, file, suite] = SHARED_START.exec(label) ?? [];
    const value = withValues ? differenceOf(allSaidBy(failure), allSaidBy(example)) : '';
    return { shared: file ?? suite ?? label, label, value: value && ` (${value})` };
  });
  const isExamplesFile = (shared: string): boolean => !example.name && shared === example.place?.file;
  // The example's own file needs no name, so it comes first.
  entries.sort((a, b) => Number(isExamplesFile(b.shared)) - Number(isExamplesFile(a.shared)));
  const lists = [...groupBy(entries, ({ shared }) => shared).values()].map((members) => {
    const texts = members.map(
      ({ shared, label, value }, at) =>
        (at === 0 && !isExamplesFile(shared) ? label : label.slice(shared.length)) + value,
    );
    return [...new Set(texts)].join(' ').trimEnd();
  });
  return lists.join(', ');
}

/** A quoted text counts as one word, so that it is never cut in the middle. */
const WORD = /(?:"[^"]*"|`[^`]*`|\S)+/g;

/** `said` without the words at each end that `usual` has there too. */
function differenceOf(said: string, usual: string): string {
  const [words, others] = [said.match(WORD) ?? [], usual.match(WORD) ?? []];
  let [from, to] = [0, words.length];
  while (from < to && words[from] === others[from]) from++;
  while (to > from && words[to - 1] === others[others.length - 1 - (words.length - to)]) to--;
  return clip(words.slice(from, to).join(' '), MAX_VALUE_LENGTH);
}

const FILE_NAME = /[\w./-]+\.[a-z]{1,5}\b/;

function fileOf({ item, name, place, traces }: Failure): string | undefined {
  if (!name) return place?.file;
  const inTest = traces.flat().findLast(({ inLibrary, located }) => !inLibrary && /test|spec/i.test(located.body));
  const underHeading = FILE_NAME.exec(item.heading?.head.body ?? '')?.[0];
  return underHeading ?? suiteOf(name) ?? FILE_NAME.exec(inTest?.located.body ?? '')?.[0];
}

/** `12 in a.py, 3 in b.py`. Empty when no file is known. */
export function countsByFile(failures: readonly Failure[]): string {
  const files = [...groupBy(failures, fileOf)].filter(([file]) => file !== undefined);
  if (files.length === 0) return '';
  const shown = files.slice(0, MAX_FILES);
  const elsewhere = failures.length - shown.reduce((count, [, members]) => count + members.length, 0);
  const counts = shown.map(([file, members]) => `${members.length} in ${file}`);
  return [...counts, ...(elsewhere > 0 ? [`${elsewhere} elsewhere`] : [])].join(', ');
}
