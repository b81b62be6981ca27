import type { Invocation } from '../model/command-line.js';
import { describePlan } from '../plan/describe.js';
import { planLine } from '../plan/plan.js';
import { loadSettings } from '../settings/load.js';
import { UsageError } from '../usage-error.js';

export function main({ flags }: Invocation): number {
  if (typeof flags.c !== 'string') throw new UsageError("explain needs a shell line: rclm explain -c 'LINE'");
  const settings = loadSettings();
  const description = describePlan(planLine(flags.c, settings), settings);
  const parts = description.parts.map(({ command, reason }) => `  ${command}: ${reason}\n`);
  process.stdout.write(
    flags.json ? `${JSON.stringify(description, null, 2)}\n` : `${description.reason}\n${parts.join('')}`,
  );
  return 0;
}
