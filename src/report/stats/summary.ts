// The first screen of `rclm stats`: what was saved, where, what recalls cost, and what to do next.
import { share } from '../counts.js';
import { type Block, chart, counted, paragraph, type Section, whole, wholePercent } from '../document/document.js';
import { familyTitle, hostTitle } from '../titles.js';
import type { Stats } from './summarise.js';

const MAX_FAMILIES = 5;
/** One or two recalls may be chance. */
const HABITUAL_RECALLS = 3;

export function statsSummary(stats: Stats): Section {
  const figures = stats.byDay.length > 0 ? saved(stats) : [];
  const opening = figures.length > 0 ? figures : [paragraph(nothingYet(stats))];
  return {
    title: 'rclm stats',
    blocks: [...opening, paragraph(observed(stats), ...gaps(stats), `Next: ${nextStep(stats)}`)],
  };
}

function nothingYet({ observe, since }: Stats): string {
  return `${observe.observedCalls > 0 ? 'Outside observe mode, no' : 'No'} call has been counted since ${since}.`;
}

function saved(stats: Stats): Block[] {
  const { total, since, byFamily } = stats;
  const verb = total.netTokens < 0 ? 'cost' : 'saved';
  const part = wholePercent(share(Math.abs(total.netTokens), total.baselineTokens));
  const bars = [...byFamily]
    .sort((a, b) => Math.abs(b.netTokens) - Math.abs(a.netTokens) || b.baselineTokens - a.baselineTokens)
    .map(({ name, baselineTokens, netTokens }) => ({
      name: familyTitle(name),
      before: baselineTokens,
      after: baselineTokens - netTokens,
    }));
  return [
    paragraph(
      `Since ${since}, rclm has ${verb} about ${counted(Math.abs(total.netTokens), 'token')}: ${part} of the tool output that it saw.`,
      `It shortened ${whole(total.shaped)} of ${counted(total.calls, 'result')}. ${recalls(stats)}`,
    ),
    chart('Where', bars, MAX_FAMILIES),
    paragraph(byAgent(stats)),
  ];
}

function recalls({ total }: Stats): string {
  const kinds = [
    total.recalls > 0 && counted(total.recalls, 'recall'),
    total.rawReruns > 0 && counted(total.rawReruns, 'rerun'),
  ];
  const listed = kinds.filter(Boolean).join(' and ');
  return listed
    ? `${listed} cost ${counted(total.takenBackTokens, 'token')}, which is counted above.`
    : 'Nothing was recalled.';
}

function byAgent({ byHost }: Stats): string {
  const named = byHost.map(
    ({ name, netPercent }) => `${name === 'unknown' ? 'others' : hostTitle(name)} ${wholePercent(netPercent)}`,
  );
  return named.length > 1 ? `Saved by agent: ${named.join(', ')}.` : '';
}

function observed({ observe }: Stats): string {
  if (observe.observedCalls === 0) return '';
  const part = wholePercent(share(observe.potentialSavedTokens, observe.actualBaselineTokens));
  return `In observe mode it saw ${counted(observe.observedCalls, 'result')}, and would have saved up to ${counted(observe.potentialSavedTokens, 'token')} (${part}).`;
}

function gaps({ damagedEntries, fullDays }: Stats): string[] {
  return [
    damagedEntries > 0 ? `Skipped ${counted(damagedEntries, 'damaged line')}.` : '',
    fullDays.length > 0 ? `The record is full for ${fullDays.join(', ')}, so later calls there were not counted.` : '',
  ];
}

function nextStep({ byDay, byFamily, observe }: Stats): string {
  if (byDay.length === 0 && observe.observedCalls > 0) return 'run `rclm mode on` to start saving.';
  if (byDay.length === 0) return '`rclm replay` shows what rclm would save, and `rclm doctor` whether it is installed.';
  const [loser] = byFamily
    .filter(({ netTokens, takenBack }) => netTokens < 0 && takenBack >= HABITUAL_RECALLS)
    .sort((a, b) => a.netTokens - b.netTokens);
  if (!loser) return 'nothing needs changing.';
  return `recalls of ${familyTitle(loser.name)} cost more than is saved. Find those commands with \`rclm log\`, and list them under leaveAlone in your settings.`;
}
