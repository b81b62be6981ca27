import type { Invocation } from '../model/command-line.js';
import { ceiling } from '../report/ceiling/ceiling.js';
import { ceilingSections } from '../report/ceiling/sections.js';
import { numberFlag } from '../report/flags.js';
import { printReport } from '../report/print.js';
import { replaySettings } from '../report/replayer.js';

export async function main({ operands, flags }: Invocation): Promise<number> {
  const report = await ceiling(operands, replaySettings(), {
    characters: numberFlag(flags, '--budget', 704),
    minRemoved: numberFlag(flags, '--min-removed', 256),
    minRemovedPercent: numberFlag(flags, '--min-percent', 15, { most: 100, fractions: true }),
  });
  printReport(report, ceilingSections(report), flags.json === true);
  return 0;
}
