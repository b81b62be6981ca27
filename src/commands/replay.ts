import { allRecords } from '../hosts/setup/records.js';
import type { Invocation } from '../model/command-line.js';
import { checkPagePath, writePage } from '../report/page.js';
import { printReport } from '../report/print.js';
import { askedForSections, illustrationSections, replayDetails } from '../report/replay/details.js';
import { readReplayOptions } from '../report/replay/options.js';
import { replay } from '../report/replay/replay.js';
import { replaySummary } from '../report/replay/summary.js';
import { replaySettings } from '../report/replayer.js';

const MORE = '--details shows all the figures, and --html FILE writes a page with an example.';

export async function main({ operands, flags }: Invocation): Promise<number> {
  const options = readReplayOptions(flags);
  const page = typeof flags.html === 'string' ? flags.html : undefined;
  if (page !== undefined) checkPagePath(page);
  const { report, illustration } = await replay(operands, replaySettings(), options);

  const installed = allRecords(process.env).map(({ host }) => host);
  const summary = replaySummary(report, installed);
  const [details, askedFor] = [replayDetails(report), askedForSections(report)];
  if (page !== undefined) writePage(page, [summary, ...illustrationSections(illustration), ...askedFor], details);

  const wrote = page && `Wrote ${page}. It quotes a command of yours and its output, so read it before you share it.`;
  const sections = [summary, ...(flags.details ? details : []), ...askedFor];
  printReport(report, sections, flags.json === true, wrote ?? (flags.details ? undefined : MORE));
  return 0;
}
