// What the model has been given, from the part of the rollout that is new since the last command.
// An event records what a command printed. It proves nothing alone: a result of the model's must hold that text.
import { statSync } from 'node:fs';
import type { SentResult } from '../../../conversation/conversation.js';
import type { Proof } from '../../../conversation/folders.js';
import type { Call } from '../../../model/call.js';
import { classifyAmong } from '../../tools.js';
import { contentText, type Fields, text, wholeNumber } from '../../transcripts/json.js';
import { codex } from '../host.js';
import { loadScriptReader } from '../script/lazy.js';
import {
  BYTES_PER_TOKEN,
  executionIn,
  isCall,
  isResult,
  type RolloutRecord,
  readRecords,
  sendingLimit,
} from './file.js';
import { argumentsOf, isScript } from './running.js';

/** Holds more results than a pointer reaches back over, so nothing older is read. */
const MAX_NEW_BYTES = 4 * 1024 * 1024;
/** After these the model no longer holds what came before. */
const FORGETS = new Set<unknown>(['compacted', 'context_compacted', 'thread_rolled_back']);
/** A result this close to the limit may have been cut, since Codex also counts what stands between its parts. */
const SAFETY_BYTES = 200;

export function proofFrom(rollout: string): Proof {
  return (bookmark) => {
    const { size, ino } = statSync(rollout);
    const [file, offset = Number.NaN] = (bookmark ?? '').split(':').map(Number);
    const continues = file === ino && offset <= size && size - offset <= MAX_NEW_BYTES;
    const start = continues ? offset : Math.max(0, size - MAX_NEW_BYTES);
    const records = readRecords(rollout, start, size);
    const forgottenAt = records.findLastIndex(({ type }) => FORGETS.has(type));
    const held = records.slice(forgottenAt + 1);
    const steps = stepsOf(held);
    // The last step is the one that is running. It is read again, with its results, by a later command.
    const next = steps.pop()?.[0]?.offset ?? start;
    return { bookmark: `${ino}:${next}`, restarts: !continues || forgottenAt >= 0, results: steps.flatMap(resultsOf) };
  };
}

/** A step is the calls of one response, with their events and results. */
function stepsOf(records: readonly RolloutRecord[]): RolloutRecord[][] {
  const steps: RolloutRecord[][] = [[]];
  let hasResult = false;
  for (const record of records) {
    if (hasResult && isCall(record)) steps.push([]);
    hasResult = isResult(record) || (hasResult && !isCall(record));
    steps.at(-1)?.push(record);
  }
  return steps;
}

function resultsOf(step: readonly RolloutRecord[]): SentResult[] {
  const calls = new Map(step.filter(isCall).map(({ payload }) => [payload.call_id, payload]));
  const executions = step.map(executionIn).filter((execution) => execution !== undefined);
  return step.filter(isResult).flatMap((record) => {
    const call = calls.get(record.payload.call_id) ?? {};
    const whole = contentText(record.payload.output);
    const limit = (sendingLimit(record) ?? 0) * BYTES_PER_TOKEN - SAFETY_BYTES;
    const sent = Buffer.byteLength(whole) <= limit ? whole : '';
    const own = executions.filter(({ id }) => id === call.call_id || (isScript(call) && !calls.has(id)));
    return [...editsAndPlans(call, sent), ...own.map((execution) => commandResult(execution, sent))];
  });
}

/** Of an output that Codex cut, or that a script changed or kept to itself, nothing counts as given. */
function commandResult({ command, aggregated_output: printed, exit_code: exit }: Fields, sent: string): SentResult {
  const output = text(printed);
  const wasSent = sent.includes(output.trimEnd()) || sent.includes(JSON.stringify(output));
  return { call: { ...callOf('exec_command', { command }), exit: wholeNumber(exit) }, text: wasSent ? output : '' };
}

function editsAndPlans(call: Fields, sent: string): SentResult[] {
  const isWanted = (tool: unknown): boolean => tool === 'apply_patch' || tool === 'update_plan';
  const done = (tool: string, input: unknown): SentResult => ({ call: { ...callOf(tool, input), exit: 0 }, text: '' });
  if (!isScript(call)) {
    const succeeded = call.name === 'update_plan' || /^Success\./m.test(sent);
    return isWanted(call.name) && succeeded ? [done(text(call.name), call.input ?? argumentsOf(call))] : [];
  }
  // A patch that fails makes its script fail.
  const source = text(call.input);
  if (!sent.startsWith('Script completed') || !/apply_patch|update_plan/.test(source)) return [];
  const { calls, onlyPrints } = loadScriptReader().readScript(source);
  return onlyPrints ? calls.filter(({ tool }) => isWanted(tool)).map(({ tool, input }) => done(tool, input)) : [];
}

function callOf(tool: string, input: unknown): Call {
  return { ...classifyAmong(codex.tools, tool, input), host: codex, agent: codex.name, tool, input };
}
