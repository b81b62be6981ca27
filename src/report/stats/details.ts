import { share } from '../counts.js';
import { type Column, named, paragraph, percent, type Section, table, whole } from '../document/document.js';
import { hostTitle } from '../titles.js';
import type { SavingRow, Stats } from './summarise.js';

export function statsDetails(stats: Stats): Section[] {
  const { byDay, observe, callsPerConversation } = stats;
  return [
    ...(byDay.length > 0 ? breakdowns(stats) : []),
    ...(observe.byFamily.length > 0 ? [projections(stats)] : []),
    ...(callsPerConversation.length > 0 ? [conversations(stats)] : []),
  ];
}

function breakdowns({ byDay, byHost, byFamily, byMechanism }: Stats): Section[] {
  const hosts = byHost.map((row) => ({ ...row, name: hostTitle(row.name) }));
  return [
    savings('Day', byDay),
    savings('Agent', hosts),
    savings('Command family', byFamily),
    savings('Mechanism', byMechanism, 'A call counts under each mechanism that shortened it, with all of its tokens.'),
  ];
}

const SAVING_COLUMNS: Column<SavingRow>[] = [
  ['Calls', (row) => whole(row.calls)],
  ['Shortened', (row) => whole(row.shaped)],
  ['Without rclm', (row) => whole(row.baselineTokens)],
  ['Saved', (row) => whole(row.savedTokens)],
  ['Recalled', (row) => percent(row.takenBackPercent)],
  ['Recall cost', (row) => whole(row.takenBackTokens)],
  ['Net', (row) => whole(row.netTokens)],
  ['Net %', (row) => percent(row.netPercent)],
];

const savings = (heading: string, rows: readonly SavingRow[], ...notes: string[]): Section => ({
  title: `By ${heading.toLowerCase()}`,
  blocks: [table(rows, [named(heading), ...SAVING_COLUMNS]), paragraph(...notes)],
});

function projections({ observe }: Stats): Section {
  return {
    title: 'Observe mode: projected, not saved',
    blocks: [
      table(
        [...observe.byFamily, { ...observe, name: 'all' }],
        [
          named('Command family'),
          ['Calls', (row) => whole(row.observedCalls)],
          ['Actual', (row) => whole(row.actualBaselineTokens)],
          ['Projected', (row) => whole(row.projectedOptimizedTokens)],
          ['Potential', (row) => whole(row.potentialSavedTokens)],
          ['Potential %', (row) => percent(share(row.potentialSavedTokens, row.actualBaselineTokens))],
        ],
      ),
      paragraph('Token counts are estimates. A projection pays for no recalls, so it is an upper bound.'),
    ],
  };
}

function conversations({ callsPerConversation }: Stats): Section {
  return {
    title: 'Calls per conversation',
    blocks: [
      table(callsPerConversation, [
        ['Mode', (row) => (row.mode === 'on' ? 'on or lossless' : row.mode)],
        ['Conversations', (row) => whole(row.conversations)],
        ['Mean', (row) => whole(row.mean)],
        ['Median', (row) => whole(row.median)],
      ]),
      paragraph('More calls with rclm on than in observe mode would hint that the agent works to get output back.'),
    ],
  };
}
