import { LONG_DAYS } from '../archive/expire.js';
import type { Invocation } from '../model/command-line.js';
import { numberFlag } from '../report/flags.js';
import { printReport } from '../report/print.js';
import { statsDetails } from '../report/stats/details.js';
import { DEFAULT_DAYS, summarise } from '../report/stats/summarise.js';
import { statsSummary } from '../report/stats/summary.js';
import { readDays } from '../stats/journal.js';
import { openState } from './support/open-state.js';

export function main({ flags }: Invocation): number {
  const days = numberFlag(flags, '--days', DEFAULT_DAYS, { least: 1, most: LONG_DAYS });
  openState();
  const stats = summarise(readDays(process.env), days);
  const details = statsDetails(stats);
  const more =
    flags.details || details.length === 0 ? undefined : '--details shows the figures by day, agent and mechanism.';
  printReport(stats, [statsSummary(stats), ...(flags.details ? details : [])], flags.json === true, more);
  return 0;
}
