// Code is several times slower on its first uses. So the time that a command takes is spent shortening a sample.
import { digestOf } from '../archive/layout.js';
import { safeCommand } from '../archive/safe-command.js';
import { attempt } from '../attempt.js';
import { memoryConversation } from '../conversation/in-memory.js';
import { TOOL_TYPES } from '../model/rule.js';
import { shorten } from '../shorten.js';
import type { Run } from './prepare.js';

/** A round takes a few milliseconds, which is all that a command that ends meanwhile has to wait. */
const SAMPLE_LINES = 200;
/** For a test run or a build, whose output is often long. More rounds gain nothing. */
const ROUNDS_FOR_TOOLS = 3;

function sampleLine(at: number): string {
  if (at % 100 === 99) return `Error: expected ${at}\n    at run (src/a.js:${at}:1)\n`;
  return `tests/part${at >> 4}.py::test_${at} PASSED     [${at >> 1}%]\n`;
}

/** Starts after `delayMs`, and keeps nothing. Returns a function that stops it. */
export function rehearse({ plan, line, settings, request }: Run, delayMs: number): () => void {
  if (!plan) return () => {};
  const isTool = plan.parts.some(({ output }) => TOOL_TYPES.includes(output));
  const conversation = request.session ? memoryConversation() : undefined;
  let sample: Buffer | undefined;

  const round = (roundsLeft: number): void => {
    sample ??= Buffer.from(Array.from({ length: SAMPLE_LINES }, (_, at) => sampleLine(at)).join(''));
    const store = { save: () => digestOf(Buffer.alloc(0)) };
    shorten({ kind: 'shell', command: line, plan, exit: 1 }, sample, { settings, store, conversation });
    attempt(() => safeCommand(line));
    if (roundsLeft > 1) timer = setTimeout(round, 0, roundsLeft - 1);
  };
  let timer = setTimeout(round, delayMs, isTool ? ROUNDS_FOR_TOOLS : 1);
  return () => clearTimeout(timer);
}
