import { buffer } from 'node:stream/consumers';
import type { Invocation } from '../model/command-line.js';
import { serveRequests } from '../protocol.js';
import { loadSettings } from '../settings/load.js';
import { shorten } from '../shorten.js';
import { liveSurroundings } from '../surroundings.js';
import { UsageError } from '../usage-error.js';

export async function main({ flags }: Invocation): Promise<number> {
  const loaded = loadSettings();
  const settings = flags.lossless ? { ...loaded, mode: 'lossless' as const } : loaded;
  if (flags.jsonl) {
    await serveRequests(process.stdin, process.stdout, settings);
    return 0;
  }
  if (typeof flags.c !== 'string')
    throw new UsageError("reduce needs the line that printed the output (-c 'LINE'), or --jsonl");
  if (flags.exit !== undefined && !/^\d+$/.test(String(flags.exit)))
    throw new UsageError(`--exit must be a whole number, got "${flags.exit}"`);
  const call = { kind: 'shell' as const, command: flags.c, exit: flags.exit === undefined ? null : Number(flags.exit) };
  // Recorded output saves nobody any tokens, so it stays out of the statistics.
  const { store } = liveSurroundings({ settings });
  process.stdout.write(shorten(call, await buffer(process.stdin), { settings, store }).shown);
  return 0;
}
