import { findOutput } from '../archive/find.js';
import { readRecord } from '../archive/layout.js';
import { describeFates } from '../deliver/fates.js';
import type { Invocation } from '../model/command-line.js';
import { describePlan } from '../plan/describe.js';
import { planLine } from '../plan/plan.js';
import { loadSettings } from '../settings/load.js';
import { UsageError } from '../usage-error.js';

export function main({ flags, operands: [id] }: Invocation): number {
  const hasLine = typeof flags.c === 'string';
  if (hasLine === (id !== undefined))
    throw new UsageError(
      "explain needs either an output's id or a shell line: rclm explain ID, or rclm explain -c 'LINE'",
    );
  const { facts, text } = id === undefined ? explainLine(flags.c as string) : explainOutput(id);
  process.stdout.write(flags.json ? `${JSON.stringify(facts, null, 2)}\n` : text);
  return 0;
}

interface Explanation {
  facts: unknown;
  text: string;
}

function explainLine(line: string): Explanation {
  const settings = loadSettings();
  const description = describePlan(planLine(line, settings), settings);
  const parts = description.parts.map(({ command, reason }) => `  ${command}: ${reason}\n`);
  return { facts: description, text: `${description.reason}\n${parts.join('')}` };
}

function explainOutput(id: string): Explanation {
  const latest = findOutput(id, {}).files.find(({ run }) => run);
  const fates = latest && readRecord(latest)?.fates;
  if (!fates?.length)
    throw new Error(
      `no reasons were kept for that output. To work them out: rclm recall ${id} | rclm reduce -c 'LINE' --why`,
    );
  return { facts: { blocks: fates }, text: describeFates(fates) };
}
