import { findLauncher, showBeside } from '../capture/beside.js';
import { endLike } from '../capture/end-like.js';
import { takeInherited } from '../capture/inherited.js';
import type { RunRequest } from '../capture/request.js';
import { runCommand } from '../capture/run.js';
import { findHost } from '../hosts/all.js';
import { installedRecallCommand } from '../hosts/current.js';
import type { Invocation } from '../model/command-line.js';
import { type Cap, capsOf } from '../model/host.js';
import { UsageError } from '../usage-error.js';

export async function main({ flags, rest }: Invocation): Promise<number> {
  const text = (name: string): string | undefined => flags[name]?.toString();
  const line = text('c');
  const host = findHost(text('host'));
  const reader = flags.mayBeParsed ? 'parser' : 'model';
  if ((line === undefined) === (rest.length === 0))
    throw new UsageError("run takes one command: rclm run -- PROGRAM ARG…, or rclm run -c 'LINE'");
  const request: RunRequest = {
    command: line ?? rest,
    raw: flags.raw === true,
    lossless: flags.lossless === true,
    pty: flags.pty === true,
    aliased: flags.aliased === true,
    ...takeInherited(process.env),
    reader: flags.reduce ? reader : undefined,
    cap: parseCap(text('cap')) ?? (host && capsOf(host)),
    host,
    recallCommand: installedRecallCommand(process.env) ?? text('recallCommand'),
    session: text('session'),
  };
  const launcher = findLauncher();
  return launcher ? showBeside(request, launcher) : endLike(await runCommand(request));
}

function parseCap(text?: string): Cap | undefined {
  if (text === undefined) return undefined;
  const [, success, failure = success] = /^([1-9]\d{0,8})(?:,([1-9]\d{0,8}))?$/.exec(text) ?? [];
  if (!success) throw new UsageError(`--cap must be a number of characters, or two as SUCCESS,FAILURE; got "${text}"`);
  return { success: Number(success), failure: Number(failure) };
}
