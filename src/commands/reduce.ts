import { deliver } from '../deliver/deliver.js';
import { describeFates, fatesOf } from '../deliver/fates.js';
import type { Call } from '../model/call.js';
import type { Invocation } from '../model/command-line.js';
import { ID_LENGTH } from '../model/store.js';
import { serveRequests } from '../protocol.js';
import { reduce } from '../reduce/reduce.js';
import { loadSettings } from '../settings/load.js';
import type { Settings } from '../settings/settings.js';
import { withRulesInTime } from '../settings/time-limit.js';
import { shorten } from '../shorten.js';
import { liveSurroundings } from '../surroundings.js';
import { UsageError } from '../usage-error.js';
import { wholeNumber } from '../whole-number.js';

export async function main({ flags }: Invocation): Promise<number> {
  const loaded = loadSettings();
  const settings = flags.lossless ? { ...loaded, mode: 'lossless' as const } : loaded;
  if (flags.jsonl) {
    await serveRequests(process.stdin, process.stdout, settings);
    return 0;
  }
  if (typeof flags.c !== 'string')
    throw new UsageError("reduce needs the line that printed the output (-c 'LINE'), or --jsonl");
  const call: Call = { kind: 'shell', command: flags.c, exit: wholeNumber('--exit', flags.exit) ?? null };
  const output = Buffer.concat(await process.stdin.toArray());
  if (flags.why) {
    process.stdout.write(whyOf(call, output, settings));
    return 0;
  }
  // Recorded output saves nobody any tokens, so it stays out of the statistics.
  const { store, recordFault } = liveSurroundings({ settings });
  process.stdout.write(shorten(call, output, { settings, store, recordFault }).shown);
  return 0;
}

function whyOf(call: Call, output: Buffer, settings: Settings): string {
  const reduction = withRulesInTime(settings, output.length, (inTime) => reduce(call, output, inTime));
  if (!reduction.choices)
    return 'No reader ran: the output is small or binary, or the line keeps it exact (see rclm explain -c).\n';
  const { changed } = deliver(call, reduction, { save: () => '0'.repeat(ID_LENGTH) });
  const remarks = [
    ...(reduction.faults ?? []),
    ...(changed ? [] : ['That saves too little, so the output is shown as it is']),
  ];
  return describeFates(fatesOf(reduction)) + remarks.map((remark) => `${remark}.\n`).join('');
}
