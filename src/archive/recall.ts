import { countLines } from '../model/pieces.js';
import { ID_LENGTH, type LineRange } from '../model/store.js';
import { UsageError } from '../usage-error.js';
import { charactersIn, linesIn, matchingLines } from './excerpts.js';
import { type ArchivePlace, type FoundOutput, findOutput } from './find.js';
import { digestOf, isDigest, readRecord } from './layout.js';
import { readPrivateFile } from './private-files.js';

/** With none of the selections, all of the output. Each one narrows what the others select. */
export interface RecallOptions extends ArchivePlace {
  /** First and last line, counted from 1. */
  lines?: LineRange;
  /** Only the lines that were not shown whole. */
  omitted?: boolean;
  /** Only the matching lines, each behind its number. */
  grep?: RegExp;
  /** Characters, counted from 0; `end` is not included. */
  start?: number;
  end?: number;
}

export interface Recalled {
  /** The output's short id, or the live id that was asked for. */
  id: string;
  bytes: Buffer;
}

/** Reads an archived output. `id` is `last`, 12 or more hex digits, or `rclm://artifact/sha256/<digest>`. */
export function recall(id: string, options: RecallOptions = {}): Recalled {
  const { lines, omitted, grep, start = 0, end = Infinity } = options;
  const [first, last] = lines ?? [1, Infinity];
  if (!(first >= 1 && first <= last))
    throw new UsageError(`lines count from 1 and the first comes before the last, got ${first}-${last}`);
  if (!(start >= 0 && start <= end)) throw new UsageError(`start must be from 0 to end, got ${start} and ${end}`);

  const { found, output } = findAndRead(id, options);
  if (first > 1 && first > countLines(output))
    throw new UsageError(`there is no line ${first}: the output has ${countLines(output)} lines`);
  const ranges = (omitted ? omittedRanges(found) : [[1, Infinity] as LineRange])
    .map(([from, to]): LineRange => [Math.max(from, first), Math.min(to, last)])
    .filter(([from, to]) => from <= to);

  let bytes = output;
  if (grep) bytes = matchingLines(output, ranges, new RegExp(grep, grep.flags.replace(/[gy]/g, '')));
  else if (lines || omitted) bytes = linesIn(output, ranges);
  if (start > 0 || end < Infinity) bytes = charactersIn(bytes, start, end);
  const isLiveId = found.files.some(({ run }) => run?.id === id);
  return { id: isLiveId ? id : found.name.slice(0, ID_LENGTH), bytes };
}

function findAndRead(id: string, place: ArchivePlace): { found: FoundOutput; output: Buffer } {
  const read = (found: FoundOutput) => ({ found, output: readVerified(found) });
  const found = findOutput(id, place);
  try {
    return read(found);
  } catch {
    // Since the listing, a live run may have moved to its digest, or the output may have expired.
    return read(findOutput(id, place));
  }
}

function readVerified({ name, files }: FoundOutput): Buffer {
  let problem = 'its bytes do not match its digest';
  for (const { path } of files.filter(({ run }) => !run)) {
    try {
      const bytes = readPrivateFile(path);
      if (!isDigest(name) || digestOf(bytes) === name) return bytes;
    } catch (error) {
      problem = (error as NodeJS.ErrnoException).code === 'ELOOP' ? 'it is a link' : (error as Error).message;
    }
  }
  throw new Error(`the archived output ${name.slice(0, ID_LENGTH)} is damaged (${problem}). Run the command again`);
}

function omittedRanges({ files }: FoundOutput): LineRange[] {
  const latest = files.find(({ run }) => run);
  const record = latest && readRecord(latest);
  if (!record) throw new Error('the record of what was left out is gone; recall all of it, or a range of lines');
  return record.omitted;
}
