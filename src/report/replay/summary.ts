// The first screen of a replay: what an installed rclm would have saved, where, at what cost, and what to do next.
import { findHost } from '../../hosts/all.js';
import { share } from '../counts.js';
import { type Block, chart, counted, paragraph, type Section, whole, wholePercent } from '../document/document.js';
import { familyTitle, hostTitle } from '../titles.js';
import type { CallRow, ReplayReport } from './report.js';

const MAX_HOSTS = 4;
const MAX_FAMILIES = 3;
/** Below this share of an agent's tool output, installing is not worth advising. */
const WORTHWHILE_PERCENT = 2;

/** `installed` names the hosts that have rclm already. */
export function replaySummary(report: ReplayReport, installed: readonly string[]): Section {
  const bars = mostSavedFirst(report.byHost).map(({ name, tokens, removedLive }) => ({
    name: hostTitle(name),
    before: tokens,
    after: tokens - removedLive,
  }));
  return {
    title: 'rclm replay',
    blocks: [
      paragraph(saving(report)),
      chart('Agent', bars, MAX_HOSTS),
      paragraph(where(report), recalls(report), unread(report), limits(report)),
      nextStep(report, installed),
    ],
  };
}

const mostSavedFirst = (rows: readonly CallRow[]): CallRow[] =>
  [...rows].sort((a, b) => b.removedLive - a.removedLive || b.tokens - a.tokens);

function saving({ tokens, liveReductionPercent, funnel, basis, mode }: ReplayReport): string {
  const installed = mode === 'lossless' ? 'Installed in lossless mode' : 'Installed';
  const leftOut = funnel.considered - funnel[basis];
  return (
    `${installed}, rclm would have saved ${counted(tokens.removedLive, 'token')}: ` +
    `${wholePercent(liveReductionPercent)} of the tool output in ${counted(funnel[basis], 'conversation')}.` +
    (leftOut > 0 ? ` Another ${whole(leftOut)} did not count, being short, unfinished or copied.` : '')
  );
}

function where({ byFamily, tokens }: ReplayReport): string {
  const named = mostSavedFirst(byFamily)
    .filter(({ removedLive }) => removedLive > 0)
    .slice(0, MAX_FAMILIES)
    .map(({ name, removedLive }) => `${familyTitle(name)} (${wholePercent(share(removedLive, tokens.removedLive))})`);
  return named.length > 0 ? `The saving is mostly in ${named.join(', ')}.` : '';
}

function recalls({ laterUse: { usedLaterLive, recallTokensLive }, tokens }: ReplayReport): string {
  if (tokens.removedLive === 0) return '';
  if (usedLaterLive === 0) return 'Recalls would have cost nothing: the agent never quoted a line that was left out.';
  const net = wholePercent(share(tokens.removedLive - recallTokensLive, tokens.before));
  return `${counted(usedLaterLive, 'recall')} would have cost about ${whole(recallTokensLive)} tokens, which leaves a saving of ${net}.`;
}

function unread({ sample }: ReplayReport): string {
  return sample.unread.length > 0
    ? `${counted(sample.unread.length, 'file')} could not be read; --details says why.`
    : '';
}

function limits({ confidence }: ReplayReport): string {
  const sample = confidence === 'insufficient' ? 'This is a small sample, and a' : 'A';
  return `${sample} replay cannot see what the agent would have done differently.`;
}

function nextStep({ byHost }: ReplayReport, installed: readonly string[]): Block {
  const worthwhile = mostSavedFirst(byHost).filter(
    (row) =>
      findHost(row.name) && (share(row.removedLive - row.recallTokensLive, row.tokens) ?? 0) >= WORTHWHILE_PERCENT,
  );
  const toInstall = worthwhile.find(({ name }) => !installed.includes(name));
  if (toInstall) return paragraph(`Next: run \`rclm install ${toInstall.name}\`.`);
  if (worthwhile.length > 0) return paragraph('Next: rclm is installed, so `rclm stats` shows what it really saves.');
  return paragraph('Next: there is little to gain here. `rclm ceiling` shows which output is left, and why.');
}
