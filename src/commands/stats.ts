import { LONG_DAYS } from '../archive/expire.js';
import { numberFlag } from '../report/flags.js';
import { printReport } from '../report/print.js';
import { statsSections } from '../report/stats/sections.js';
import { summarise } from '../report/stats/summarise.js';
import { readDays } from '../stats/journal.js';
import { openState } from './support/open-state.js';
import type { Invocation } from './table/spec.js';

export function main({ flags }: Invocation): number {
  const days = numberFlag(flags, '--days', 30, { least: 1, most: LONG_DAYS });
  openState();
  const stats = summarise(readDays(process.env), days);
  printReport(stats, statsSections(stats), flags.json === true);
  return 0;
}
