import { quote } from 'shell-quote';
import { runCommand } from '../capture/run.js';
import { RECALL_COMMAND } from '../compact/notes.js';
import { shorten } from '../shorten.js';
import { UsageError } from '../usage-error.js';
import { surroundingsFor } from './surroundings.js';
import type { ReduceOptions, Shortened } from './types.js';

/** `env` and `cwd` are the command's too. */
export interface RunOptions extends ReduceOptions {
  /** The bypass: nothing is shortened. */
  raw?: boolean;
  /** Ends the command and its descendants. What it printed until then is still returned. */
  signal?: AbortSignal;
}

export interface RunResult extends Shortened {
  /** As a shell reports it: 128 plus the number for a signal, 127 for a program that was not found. */
  exit: number;
}

/** Runs a shell line, or a program and its arguments, and gives both streams shortened. A failure does not throw. */
export async function run(command: string | readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const words: readonly unknown[] = [command].flat();
  if (words.length === 0 || !words.every((word) => typeof word === 'string'))
    throw new UsageError('command must be a shell line, or a program and its arguments');
  const { env, cwd, raw, lossless, signal, conversation } = options;
  const surroundings = conversation && !raw ? surroundingsFor(options) : undefined;

  const chunks: Buffer[] = [];
  const collect = (bytes: Buffer): void => void chunks.push(bytes);
  const { status: exit, id } = await runCommand({
    command,
    env,
    cwd,
    raw,
    lossless,
    signal,
    collect,
    reader: 'model',
    recallCommand: RECALL_COMMAND,
  });
  const output = Buffer.concat(chunks);
  if (!surroundings) return { text: output.toString(), exit, id };

  const line = typeof command === 'string' ? command : quote(command);
  const call = {
    kind: 'shell' as const,
    command: line,
    input: { workdir: cwd },
    exit,
    alreadyReduced: true,
    ranWhole: true,
  };
  const delivery = shorten(call, output, surroundings);
  return { text: delivery.shown.toString(), exit, id: id ?? delivery.id };
}
