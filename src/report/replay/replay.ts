import type { Settings } from '../../settings/settings.js';
import { Groups } from '../counts.js';
import { readSample } from '../sample.js';
import { whyExcluded } from './eligibility.js';
import { measure } from './measure.js';
import type { ReplayOptions } from './options.js';
import { type ReplayReport, summarise } from './report.js';
import { type Example, Tally } from './tally.js';
import { type Dated, rollingWindows } from './windows.js';

export async function replay(
  paths: readonly string[],
  settings: Settings,
  options: ReplayOptions,
): Promise<{ report: ReplayReport; illustration?: Example }> {
  const group = (): { tally: Tally; dated: Dated[] } => ({ tally: new Tally(options.show), dated: [] });
  const [eligible, excluded] = [group(), group()];
  const reasons = new Groups({ conversations: 0 });
  const sample = await readSample(paths, (transcript, copiedSteps) => {
    const tally = measure(transcript, copiedSteps, settings, options);
    const isCopy = copiedSteps > 0 && tally.totals.calls === 0;
    const reason = isCopy ? 'a copy of another' : whyExcluded(transcript, tally.totals, options);
    if (reason) reasons.add(reason, { conversations: 1 });
    const into = reason ? excluded : eligible;
    into.tally.addAll(tally);
    const { lastActive } = transcript;
    if (lastActive !== undefined && options.days.length > 0) into.dated.push({ lastActive, totals: tally.totals });
  });

  // With nothing eligible, figures from too little data still beat none.
  const eligibleCount = eligible.tally.totals.conversations;
  const { tally, dated } = eligibleCount > 0 ? eligible : excluded;
  const sumOf = (counter: 'missingResults' | 'emptyResults'): number =>
    eligible.tally.totals[counter] + excluded.tally.totals[counter];
  const report = summarise(tally, options, {
    mode: settings.mode,
    sample: { ...sample, missingResults: sumOf('missingResults'), emptyResults: sumOf('emptyResults') },
    eligible: eligibleCount,
    excluded: reasons.rows('conversations').map(({ name, conversations }) => ({ reason: name, conversations })),
    windows: rollingWindows(dated, options, eligibleCount > 0),
  });
  return { report, illustration: tally.illustration };
}
