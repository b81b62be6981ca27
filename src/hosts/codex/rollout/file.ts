// Codex appends each step of a thread to its rollout, one JSON record a line, and commands may read that file.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../attempt.js';
import { type Fields, fields, parseJson } from '../../transcripts/json.js';

export interface RolloutRecord {
  /** Where its line starts in the file. */
  offset: number;
  /** Such as `compacted`. For a model's item or an event, the inner type: `function_call`, `item_completed`. */
  type: unknown;
  payload: Fields;
  metadata: Fields;
}

const NEWLINE = 0x0a;
export const DAY_MS = 24 * 3600 * 1000;

/** A thread's file is `sessions/YYYY/MM/DD/rollout-TIME-THREAD.jsonl`, by the local day on which the thread began. */
export function findRollout(codexFolder: string, thread: string): string | undefined {
  // The id is a version 7 UUID, which starts with that time. The command's time zone need not be Codex's.
  const began = Number.parseInt(thread.replace('-', '').slice(0, 12), 16);
  for (const shift of [0, -DAY_MS, DAY_MS]) {
    const day = new Date(began + shift).toISOString().slice(0, 10);
    const folder = join(codexFolder, 'sessions', ...day.split('-'));
    const name = attempt(() => readdirSync(folder))?.find((found) => found.endsWith(`-${thread}.jsonl`));
    if (name) return join(folder, name);
  }
  return undefined;
}

/** The records in a range of bytes. A line that is cut at either end, or damaged, has no type. */
export function readRecords(path: string, start: number, end: number): RolloutRecord[] {
  const bytes = readBytes(path, start, end);
  const records: RolloutRecord[] = [];
  for (let at = 0, to = bytes.indexOf(NEWLINE); to >= 0; at = to + 1, to = bytes.indexOf(NEWLINE, at)) {
    const record = fields(parseJson(bytes.toString('utf8', at, to)));
    const payload = fields(record.payload);
    const type = record.type === 'response_item' || record.type === 'event_msg' ? payload.type : record.type;
    records.push({ offset: start + at, type, payload, metadata: fields(record.metadata) });
  }
  return records;
}

export const isCall = ({ type }: RolloutRecord): boolean => type === 'function_call' || type === 'custom_tool_call';

export const isResult = ({ type }: RolloutRecord): boolean =>
  type === 'function_call_output' || type === 'custom_tool_call_output';

/** The event that ends a command: its line, status and output. */
export function executionIn({ type, payload }: RolloutRecord): Fields | undefined {
  const item = fields(payload.item);
  return type === 'item_completed' && item.type === 'CommandExecution' ? item : undefined;
}

/** Codex counts a token for every four bytes. */
export const BYTES_PER_TOKEN = 4;

/** The most tokens of this result that were sent to the model. The file holds all of a longer one. */
export function sendingLimit({ metadata }: RolloutRecord): number | undefined {
  const limit = metadata.fallback_token_limit_override;
  return typeof limit === 'number' ? limit : undefined;
}

function readBytes(path: string, start: number, end: number): Buffer {
  const fd = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
  } finally {
    closeSync(fd);
  }
}
