import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { basename } from 'node:path';
import { endLike } from '../capture/end-like.js';
import { takeInherited } from '../capture/inherited.js';
import { cameFromKeyboard, catchSignals } from '../capture/signals.js';
import { withShellOptions, withWaiter } from '../capture/waiter.js';
import { hostNamed } from '../hosts/all.js';
import { prepareStart } from '../hosts/startup/start.js';
import type { Invocation } from '../model/command-line.js';
import { UsageError } from '../usage-error.js';

export async function main({ flags, rest }: Invocation): Promise<number> {
  const [program] = rest;
  if (program === undefined)
    throw new UsageError('with takes the command that starts an agent: rclm with PROGRAM ARG…');
  const named = flags.host === undefined ? undefined : hostNamed(String(flags.host));
  const { ignoredSignals } = takeInherited(process.env);
  const { shellArguments, env } = await prepareStart(basename(program), named, process.env);

  const argv = ['bash', ...shellArguments, ...withShellOptions(rest, env)];
  const [shell = '', ...args] = withWaiter(argv, ignoredSignals, false);
  const agent = spawn(shell, args, { env, stdio: 'inherit' });
  catchSignals((signal) => cameFromKeyboard(signal) || agent.kill(signal));
  const [status, signal] = (await once(agent, 'exit')) as [number | null, NodeJS.Signals | null];
  return endLike(signal ? { status: 128 + constants.signals[signal], signal } : { status: status ?? 1 });
}
