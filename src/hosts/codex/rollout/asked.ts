// Finds the model's call that a command line belongs to. In code mode a script gets the output first, so the line
// counts only where that script does nothing but print it.
import { type Fields, text } from '../../transcripts/json.js';
import { loadScriptReader } from '../script/lazy.js';
import type { Script } from '../script/read.js';
import { argumentsOf, findRunning, isScript, type Running } from './running.js';

export interface Asked {
  /** The id of the model's call. */
  id: unknown;
  /** The most tokens of output that reach the model uncut. */
  tokens: number;
  /** How long Codex waits before it hands over what there is so far. */
  waitMs: number;
}

const USUAL_TOKENS = 10_000;
const WAIT_MS = { usual: 10_000, least: 250, most: 30_000 };
/** What is left of a script's budget for an output: the script adds a few words, and JSON doubles each line break. */
const SCRIPT_SHARE = { plain: 0.99, escaped: 0.9 };

export function askedDirectly(line: string, { calls, tokenLimit }: Running, id: string): Asked | undefined {
  const input = argumentsOf(calls.get(id) ?? {});
  return input.cmd === line ? asked(id, input, budgetOf(input, tokenLimit)) : undefined;
}

export function askedByScript(line: string, running: Running): Asked | undefined {
  for (const [id, script] of printingScripts(running)) {
    const input = inputsOf(script, 'exec_command').find(({ cmd }) => cmd === line);
    const share = script.escapes ? SCRIPT_SHARE.escaped : SCRIPT_SHARE.plain;
    if (input) return asked(id, input, share * budgetOf(script.options, running.tokenLimit));
  }
  return undefined;
}

/** What comes after the wait goes to a later script, which names the session that the first one printed. */
export function isPolledByPrinter(rollout: string, { id }: Asked): boolean {
  const running = findRunning(rollout, isScript);
  if (!running) return false;
  const printedNumbers = new Set(running.results.get(id)?.match(/\d+/g));
  const polls = printingScripts(running).flatMap(([, script]) => inputsOf(script, 'write_stdin'));
  return polls.some(({ session_id: session }) => printedNumbers.has(String(session)));
}

function asked(id: unknown, input: Fields, budget: number): Asked {
  const tokens = Math.floor(Math.min(budget, numberOr(input.max_output_tokens, budget)));
  const waitMs = Math.min(Math.max(numberOr(input.yield_time_ms, WAIT_MS.usual), WAIT_MS.least), WAIT_MS.most);
  return { id, tokens, waitMs };
}

const budgetOf = (options: Fields, limit = USUAL_TOKENS): number =>
  Math.min(numberOr(options.max_output_tokens, USUAL_TOKENS), limit);

/** By call id, newest first. Codex does not say which script made a call, so one that may read an output empties this. */
function printingScripts({ calls }: Running): [unknown, Script][] {
  const { readScript } = loadScriptReader();
  const newestFirst = [...calls.values()].filter(isScript).reverse();
  const scripts = newestFirst.map((call): [unknown, Script] => [call.call_id, readScript(text(call.input))]);
  return scripts.every(([, { onlyPrints }]) => onlyPrints) ? scripts : [];
}

const inputsOf = ({ calls }: Script, name: string): Fields[] =>
  calls.flatMap(({ tool, input }) => (tool === name && typeof input !== 'string' ? [input] : []));

const numberOr = (value: unknown, otherwise: number): number => (typeof value === 'number' ? value : otherwise);
