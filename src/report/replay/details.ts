// All of a replay's figures, for those who ask for more than the summary.

import { share } from '../counts.js';
import {
  type Block,
  type Column,
  counted,
  figures,
  named,
  paragraph,
  percent,
  type Section,
  table,
  whole,
} from '../document/document.js';
import { describeUnread } from '../sample.js';
import { hostTitle } from '../titles.js';
import { CONFIDENT_FROM } from './eligibility.js';
import type { CallRow, ReplayReport, Row } from './report.js';
import type { Example } from './tally.js';

const MAX_ROWS = 15;
const MAX_TITLE_LENGTH = 200;

export function replayDetails(report: ReplayReport): Section[] {
  const hosts = report.byHost.map((row) => ({ ...row, name: hostTitle(row.name) }));
  return [
    totals(report),
    live(report),
    funnel(report),
    mechanisms(report),
    callTable('By tool', 'Tool', report.byTool),
    callTable('By command family', 'Family', report.byFamily),
    callTable('By agent', 'Agent', hosts),
    laterUse(report),
    cost(report),
    { title: 'What this does not show', blocks: [paragraph(report.cannotSee)] },
  ];
}

/** What `--compare`, `--days` and `--show` add. */
export function askedForSections(report: ReplayReport): Section[] {
  const { stages, windows, examples } = report;
  return [
    ...(stages.length > 0 ? [stageComparison(report)] : []),
    ...(windows.length > 0 ? [rollingWindows(report)] : []),
    ...(examples.length > 0 ? [{ title: 'The largest reductions', blocks: examples.map(comparison) }] : []),
  ];
}

export function illustrationSections(example?: Example): Section[] {
  return example ? [{ title: 'An example from your own work', blocks: [comparison(example)] }] : [];
}

function totals(report: ReplayReport): Section {
  const { tokens, confidence, verdict } = report;
  const standing =
    confidence === 'insufficient'
      ? `A verdict takes ${CONFIDENT_FROM.wide} conversations that count.`
      : `Verdict: ${verdict.replace('_', ' ')}, with ${confidence === 'full' ? 'full confidence' : 'a wide margin'}.`;
  return {
    title: 'With every result in reach',
    blocks: [
      paragraph(
        'Some agents do not let rclm change every result. From here on, the figures assume that they do, unless ' +
          `they say "as installed". Tokens are counted with ${report.tokenizer}. ${standing}`,
      ),
      figures(
        ['Tokens before', whole(tokens.before)],
        ['Tokens after', whole(tokens.after)],
        ['Reduction', percent(report.reductionPercent)],
        ['Reduction after recalls', percent(report.laterUse.netReductionPercent)],
        ['Reduction as installed', percent(report.liveReductionPercent)],
        ['More output that fits', percent(report.capacityIncreasePercent)],
        ['Output of a kind that rclm reads', percent(report.reachablePercent)],
      ),
    ],
  };
}

function funnel({ funnel: { gates, considered, eligible, excluded }, sample, calls }: ReplayReport): Section {
  const steps = [
    { reason: 'found', conversations: considered },
    ...excluded.map((step) => ({ ...step, reason: `left out: ${step.reason}` })),
    { reason: 'counted', conversations: eligible },
  ];
  const advice = gates ? '--all counts the short and unfinished ones too. ' : '';
  return {
    title: 'The sample',
    blocks: [
      table(
        steps,
        [
          ['Conversations', (step) => step.reason],
          ['Count', (step) => whole(step.conversations)],
        ],
        ['', (step) => step.conversations],
      ),
      paragraph(
        `${advice}Calls in the figures: ${whole(calls.shaped)} shortened, ${whole(calls.uncovered)} unchanged, ` +
          `${whole(calls.unresolvable)} reads that name no file, and ${whole(calls.image)} with images, whose tokens are left out. ` +
          `In ${counted(sample.files, 'file')}: ${counted(sample.damagedLines, 'damaged line')} skipped, ` +
          `${counted(sample.emptyResults, 'empty result')}, ${counted(sample.missingResults, 'call')} with no result recorded, ` +
          `and ${counted(sample.copiedResults, 'result')} that a fork copied, counted once.`,
      ),
      ...describeUnread(sample).map((line) => paragraph(`Not read: ${line}`)),
    ],
  };
}

const SHAPED: Column<Row> = ['Shortened', (row) => whole(row.shaped)];
const TOKENS: Column<Pick<Row, 'tokens'>> = ['Tokens', (row) => whole(row.tokens)];
const REMOVED: Column<Pick<Row, 'removed'>> = ['Removed', (row) => whole(row.removed)];
const REDUCTION: Column<Pick<Row, 'reductionPercent'>> = ['Reduction', (row) => percent(row.reductionPercent)];
const REMOVED_CHART: [string, (row: Pick<Row, 'removed'>) => number] = ['Removed', (row) => row.removed];

function mechanisms({ byMechanism }: ReplayReport): Section {
  const ofSaving: Column<Row> = ['Share of saving', (row) => percent(row.shareOfSavingPercent)];
  return {
    title: 'By mechanism',
    blocks: [
      table(byMechanism, [named('Mechanism'), SHAPED, TOKENS, REMOVED, REDUCTION, ofSaving], REMOVED_CHART),
      paragraph('Several mechanisms can shorten one call, so only Removed and its share add up.'),
    ],
  };
}

function callTable(title: string, heading: string, rows: readonly CallRow[]): Section {
  const columns: Column<CallRow>[] = [
    named(heading),
    ['Calls', (row) => whole(row.calls)],
    SHAPED,
    TOKENS,
    REMOVED,
    REDUCTION,
    ['Used later', (row) => whole(row.usedLater)],
    ['Net', (row) => whole(row.netRemoved)],
  ];
  const rest = rows.length > MAX_ROWS ? [paragraph(`${counted(rows.length - MAX_ROWS, 'more row')} in --json.`)] : [];
  return { title, blocks: [table(rows.slice(0, MAX_ROWS), columns, ['Net', (row) => row.netRemoved]), ...rest] };
}

function live({ byHost, viewCap }: ReplayReport): Section {
  const rows = [
    ...byHost.map((row) => ({ ...row, name: hostTitle(row.name) })),
    ...viewCap.map(({ name, removed }) => ({
      name: `${hostTitle(name)} view cap (in no total)`,
      tokens: byHost.find((host) => host.name === name)?.tokens ?? 0,
      removedLive: removed,
      removedInReplayOnly: 0,
    })),
  ];
  return {
    title: 'As installed, by agent',
    blocks: [
      table(
        rows,
        [
          named('Agent'),
          ['Removed', (row) => whole(row.removedLive)],
          ['Out of reach', (row) => whole(row.removedInReplayOnly)],
          ['Reduction', (row) => percent(share(row.removedLive, row.tokens))],
        ],
        ['Reduction', (row) => share(row.removedLive, row.tokens) ?? 0],
      ),
      paragraph(
        'Where an agent needs an option at install, this assumes it. An unknown agent has no saving as installed.',
      ),
    ],
  };
}

function laterUse({ laterUse: use }: ReplayReport): Section {
  return {
    title: 'What the agent later used',
    blocks: [
      figures(
        ['Calls with lines left out', whole(use.callsWithOmissions)],
        ['Of those, used later', `${whole(use.usedLater)} (${percent(use.usedLaterPercent)})`],
        ['Tokens paid for recalls', whole(use.recallTokens)],
        ['Net tokens saved', whole(use.netRemoved)],
      ),
      paragraph(
        'A call is used later when the agent went on to write an identifier, file name or hash that was only in the ' +
          `lines left out. It then pays for those lines and ${whole(use.turnTokens)} tokens for the extra turn. ` +
          'What the agent understood without quoting it is not seen.',
      ),
    ],
  };
}

function cost({ costModel: model }: ReplayReport): Section {
  return {
    title: 'Input cost: a model, not a bill',
    blocks: [
      figures(
        ['Share of input cost saved', percent(model.inputSavedPercent)],
        ['After recalls', percent(model.netInputSavedPercent)],
      ),
      paragraph(
        `Each token is written to the cache once, at ${model.cacheWriteRate} times the fresh rate, and read on every ` +
          `later turn, at ${model.cacheReadRate} times, after a prompt of ${whole(model.promptTokens)} tokens. ` +
          'The cache never expires, a recall is one more turn, and what only a replay can reach is included.',
      ),
    ],
  };
}

function stageComparison({ stages }: ReplayReport): Section {
  return {
    title: 'Each stage alone',
    blocks: [
      table(stages, [named('Stage'), SHAPED, REMOVED, REDUCTION], REMOVED_CHART),
      paragraph('The stages overlap, so only the last row is a total.'),
    ],
  };
}

function rollingWindows({ windows }: ReplayReport): Section {
  return {
    title: 'Rolling windows',
    blocks: [
      table(
        windows,
        [
          ['Window', (row) => `last ${counted(row.days, 'day')}`],
          ['Conversations', (row) => whole(row.conversations)],
          ['Confidence', (row) => row.confidence],
          TOKENS,
          REMOVED,
          REDUCTION,
        ],
        ['Reduction', (row) => row.reductionPercent ?? 0],
      ),
      paragraph('A conversation counts by its last activity. One whose record has no times is in no window.'),
    ],
  };
}

function comparison({ host, call, tokensBefore, tokensAfter, before, after }: Example): Block {
  const line = call.replace(/\s+/g, ' ');
  const shown = line.length > MAX_TITLE_LENGTH ? `${line.slice(0, MAX_TITLE_LENGTH)}…` : line;
  const title = `${whole(tokensBefore)} to ${whole(tokensAfter)} tokens, ${hostTitle(host)}: ${shown}`;
  return { type: 'comparison', title, before, after };
}
