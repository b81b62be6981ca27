import { attempt } from '../attempt.js';
import type { Host } from '../hosts/host.js';
import { noteCall } from '../hosts/last-call.js';
import { recallCommandOf } from '../hosts/shell-word.js';
import type { RunRequest } from './request.js';

const COMMAND_START = /(?<=(?:^|[;&|(\n])\s{0,20})/;
/** `rclm run -- X`, `rclm run X` or `rclm run -c`. With another flag, such as `--raw`, the output stays exact. */
const TYPED_PREFIX = new RegExp(`${COMMAND_START.source}(?:[\\w./~-]*/)?rclm run (?:-- |(-c )|(?!-))`, 'g');

/** Asks a host who reads the output of a script that its route has handed over. */
export async function routedRequest(host: Host, script: string, launcher: string): Promise<RunRequest> {
  const { env } = process;
  noteCall(env, host.name);
  const part = await host.route?.();
  const reading = attempt(() => part?.route({ script, env, cwd: attempt(() => process.cwd()) }));
  if (!reading) return { command: script, reader: 'program' };
  const { line, ...rest } = reading;
  return { ...rest, command: script, plannedLine: withoutPrefix(line), host, recallCommand: recallCommandOf(launcher) };
}

/** A typed prefix passes its output through inside a route, so the line is reduced as if it had none. */
function withoutPrefix(line: string): string {
  return line.includes('rclm run ') ? line.replace(TYPED_PREFIX, (_, isLine) => (isLine ? 'bash -c ' : '')) : line;
}
