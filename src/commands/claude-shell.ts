import { endLike } from '../capture/end-like.js';
import { runCommand } from '../capture/run.js';
import { claude } from '../hosts/claude/host.js';
import { typedLine } from '../hosts/claude/prefix.js';
import { recallCommandOf } from '../hosts/shell-word.js';
import { capsOf } from '../model/host.js';
import type { Invocation } from './table/spec.js';

/** Runs the host's whole script in the host's shell. It cannot tell agents apart, so it keeps no state. */
export async function main({ flags, rest: [script = ''] }: Invocation): Promise<number> {
  const plannedLine = typedLine(script);
  const result = await runCommand({
    command: [process.env.SHELL || '/bin/bash', '-c', script],
    plannedLine,
    raw: plannedLine === undefined,
    modelReads: true,
    host: 'claude',
    cap: capsOf(claude),
    recallCommand: recallCommandOf(String(flags.launcher)),
  });
  return endLike(result);
}
