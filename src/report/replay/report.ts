// The figures of a replay, as `--json` prints them.
import type { Mode } from '../../model/mechanisms.js';
import { type Groups, share } from '../counts.js';
import type { Sample } from '../sample.js';
import { type Confidence, confidenceOf, type Verdict, verdictOf } from './eligibility.js';
import type { CostModel, ReplayOptions } from './options.js';
import type { CallCounter, CallCounts, Example, Tally } from './tally.js';
import type { Window } from './windows.js';

type Percent = number | null;

export interface Row extends Pick<CallCounts, 'calls' | 'shaped' | 'tokens' | 'removed'> {
  name: string;
  reductionPercent: Percent;
  shareOfSavingPercent: Percent;
}

export type CallRow = Row & Pick<CallCounts, 'usedLater' | 'removedLive' | 'recallTokensLive'> & { netRemoved: number };

export interface ReplayReport {
  version: 1;
  tokenizer: 'o200k_base';
  mode: Mode;
  sample: Sample & { missingResults: number; emptyResults: number };
  funnel: {
    /** Null when they are off. */
    gates: { minTurns: number; minCalls: number } | null;
    considered: number;
    eligible: number;
    excluded: { reason: string; conversations: number }[];
  };
  /** Which conversations the figures below come from. */
  basis: 'eligible' | 'considered';
  confidence: Confidence;
  verdict: Verdict;
  calls: { shaped: number; uncovered: number; unresolvable: number; image: number };
  tokens: { before: number; after: number; removed: number; removedLive: number };
  reductionPercent: Percent;
  liveReductionPercent: Percent;
  capacityIncreasePercent: Percent;
  reachablePercent: Percent;
  laterUse: {
    callsWithOmissions: number;
    usedLater: number;
    usedLaterPercent: Percent;
    turnTokens: number;
    recallTokens: number;
    netRemoved: number;
    netReductionPercent: Percent;
    usedLaterLive: number;
    recallTokensLive: number;
  };
  costModel: CostModel & { inputSavedPercent: Percent; netInputSavedPercent: Percent };
  byMechanism: Row[];
  byTool: CallRow[];
  byFamily: CallRow[];
  byHost: (CallRow & { removedInReplayOnly: number })[];
  /** What capping unbounded file views would take out. No other figure includes it. */
  viewCap: Omit<Row, 'shareOfSavingPercent'>[];
  stages: Row[];
  windows: Window[];
  examples: Example[];
  cannotSee: string;
}

const CANNOT_SEE =
  'A replay cannot see what the agent would have done differently: its retries, the paths that it would have taken, ' +
  'its number of turns, or what you would have been billed.';

type Findings = Pick<ReplayReport, 'mode' | 'sample' | 'windows'> &
  Pick<ReplayReport['funnel'], 'eligible' | 'excluded'>;

export function summarise({ totals, by, examples }: Tally, options: ReplayOptions, found: Findings): ReplayReport {
  const { tokens, removed, removedLive, recallTokens, usedLater } = totals;
  const { sample, eligible, excluded } = found;
  const confidence = confidenceOf(eligible);
  const reductionPercent = share(removed, tokens);
  const reachablePercent = share(totals.reachableTokens, tokens - totals.unresolvableTokens);

  type Named = CallCounts & { name: string };
  const row = (group: Named): Row => ({
    name: group.name,
    calls: group.calls,
    shaped: group.shaped,
    tokens: group.tokens,
    removed: group.removed,
    reductionPercent: share(group.removed, group.tokens),
    shareOfSavingPercent: share(group.removed, removed),
  });
  const callRow = (group: Named): CallRow => ({
    ...row(group),
    usedLater: group.usedLater,
    removedLive: group.removedLive,
    recallTokensLive: group.recallTokensLive,
    netRemoved: group.removed - group.recallTokens,
  });
  const largestFirst = (groups: Groups<CallCounter>): Named[] =>
    groups.rows('tokens').sort((a, b) => b.removed - a.removed);

  return {
    version: 1,
    tokenizer: 'o200k_base',
    mode: found.mode,
    sample,
    funnel: {
      gates: options.all ? null : { minTurns: options.minTurns, minCalls: options.minCalls },
      considered: sample.conversations,
      eligible,
      excluded,
    },
    basis: eligible > 0 ? 'eligible' : 'considered',
    confidence,
    verdict: verdictOf(confidence, reductionPercent ?? 0, reachablePercent ?? 0),
    calls: {
      shaped: totals.shaped,
      uncovered: totals.calls - totals.shaped - totals.unresolvable,
      unresolvable: totals.unresolvable,
      image: totals.images,
    },
    tokens: { before: tokens, after: tokens - removed, removed, removedLive },
    reductionPercent,
    liveReductionPercent: share(removedLive, tokens),
    capacityIncreasePercent: share(removed, tokens - removed),
    reachablePercent,
    laterUse: {
      callsWithOmissions: totals.withOmissions,
      usedLater,
      usedLaterPercent: share(usedLater, totals.withOmissions),
      turnTokens: options.turnTokens,
      recallTokens,
      netRemoved: removed - recallTokens,
      netReductionPercent: share(removed - recallTokens, tokens),
      usedLaterLive: totals.usedLaterLive,
      recallTokensLive: totals.recallTokensLive,
    },
    costModel: {
      ...options.cost,
      inputSavedPercent: share(totals.inputCostSaved, totals.inputCost),
      netInputSavedPercent: share(totals.inputCostSaved - totals.recallCost, totals.inputCost),
    },
    byMechanism: largestFirst(by.mechanism).map(row),
    byTool: largestFirst(by.tool).map(callRow),
    byFamily: largestFirst(by.family).map(callRow),
    byHost: largestFirst(by.host).map((host) => ({
      ...callRow(host),
      removedInReplayOnly: host.removed - host.removedLive,
    })),
    viewCap: by.viewCap.rows().map((group) => ({ ...row(group), shareOfSavingPercent: undefined })),
    stages: options.compare ? [...largestFirst(by.stage), { ...totals, name: 'all together' }].map(row) : [],
    windows: found.windows,
    examples,
    cannotSee: CANNOT_SEE,
  };
}
