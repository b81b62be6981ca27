// Which of the model's calls are running now, going by the end of the rollout.
import { statSync } from 'node:fs';
import { contentText, type Fields, fields, parseJson, text } from '../../transcripts/json.js';
import { isCall, isResult, type RolloutRecord, readRecords, sendingLimit } from './file.js';

export interface Running {
  /** By call id: the calls with no result yet, and the scripts that yielded and have not been seen to end. */
  calls: Map<unknown, Fields>;
  /** By call id: what each call has given so far. */
  results: Map<unknown, string>;
  /** The most tokens that Codex shows of any command, where the rollout tells. */
  tokenLimit?: number;
}

/** The call is nearly always among the last few records. Only a huge script or a busy neighbour pushes it back. */
const TAIL_BYTES = [128 * 1024, 8 * 1024 * 1024];
/** A result may be this much longer than the limit on a command's output, which leaves room for its header. */
const HEADER_ALLOWANCE = 1.2;
const YIELDED = /^Script running with cell ID (\w+)/;

/** Undefined when no running call is the wanted one. */
export function findRunning(path: string, isWanted: (call: Fields) => boolean): Running | undefined {
  const { size } = statSync(path);
  for (const length of TAIL_BYTES) {
    const running = runningAfter(readRecords(path, Math.max(0, size - length), size));
    if ([...running.calls.values()].some(isWanted)) return running;
    if (length >= size) break;
  }
  return undefined;
}

export const isScript = ({ type, name }: Fields): boolean => type === 'custom_tool_call' && name === 'exec';

export const argumentsOf = (call: Fields): Fields => fields(parseJson(text(call.arguments)));

function runningAfter(records: readonly RolloutRecord[]): Running {
  const running: Running = { calls: new Map(), results: new Map() };
  /** The call id of the script in each cell. */
  const cells = new Map<string, unknown>();
  for (const record of records) {
    const id = record.payload.call_id;
    if (isCall(record)) running.calls.set(id, record.payload);
    if (!isResult(record)) continue;
    const call = running.calls.get(id) ?? {};
    const result = contentText(record.payload.output);
    const cell = YIELDED.exec(result)?.[1];
    const limit = sendingLimit(record);
    running.results.set(id, result);
    if (limit) running.tokenLimit = Math.floor(limit / HEADER_ALLOWANCE);
    if (cell && isScript(call)) cells.set(cell, id);
    else running.calls.delete(id);
    if (!cell && call.name === 'wait') running.calls.delete(cells.get(String(argumentsOf(call).cell_id)));
  }
  return running;
}
