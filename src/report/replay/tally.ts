import type { Result } from '../../hosts/transcripts/transcript.js';
import { addCounts, type Counts, Groups } from '../counts.js';

const NO_CALLS = {
  calls: 0,
  shaped: 0,
  tokens: 0,
  removed: 0,
  /** The part of `removed` that the host's integration can bring about while the agent runs. */
  removedLive: 0,
  /** Calls of which the agent later used something that was left out, and the tokens that recalling it would take. */
  usedLater: 0,
  recallTokens: 0,
  /** The same, of the calls that the host's integration would have shortened. */
  usedLaterLive: 0,
  recallTokensLive: 0,
};
export type CallCounter = keyof typeof NO_CALLS;
export type CallCounts = Counts<CallCounter>;

const NO_TOTALS = {
  ...NO_CALLS,
  conversations: 0,
  turns: 0,
  images: 0,
  emptyResults: 0,
  missingResults: 0,
  reachable: 0,
  reachableTokens: 0,
  unresolvable: 0,
  unresolvableTokens: 0,
  /** Calls of which something was left out that the agent had not been shown. */
  withOmissions: 0,
  /** In the price of one fresh input token. */
  inputCost: 0,
  inputCostSaved: 0,
  recallCost: 0,
};
export type Totals = Counts<keyof typeof NO_TOTALS>;

export interface Example {
  host: string;
  /** The shell line, or the tool's name. */
  call: string;
  tokensBefore: number;
  tokensAfter: number;
  before: string;
  after: string;
}

export type Illustration = Example & { fitness: number };

const removed = ({ tokensBefore, tokensAfter }: Example): number => tokensBefore - tokensAfter;

const GROUPINGS = ['mechanism', 'tool', 'family', 'host', 'stage', 'viewCap'] as const;

/** All that is counted about one conversation, or about many. */
export class Tally {
  readonly totals: Totals = { ...NO_TOTALS };
  readonly by = Object.fromEntries(GROUPINGS.map((name) => [name, new Groups(NO_CALLS)])) as Record<
    (typeof GROUPINGS)[number],
    Groups<CallCounter>
  >;
  /** The largest reductions, largest first. */
  readonly examples: Example[] = [];

  /** The example that reads best. */
  illustration?: Illustration;

  constructor(private readonly maxExamples: number) {}

  count({ tool, agent }: Result['call'], family: string, counts: Partial<CallCounts>): void {
    addCounts(this.totals, counts);
    this.by.tool.add(tool, counts);
    this.by.family.add(family, counts);
    this.by.host.add(agent, counts);
  }

  addExample(example: Example): void {
    this.examples.splice(this.examples.findLastIndex((kept) => removed(kept) >= removed(example)) + 1, 0, example);
    this.examples.splice(this.maxExamples);
  }

  offerIllustration(offered: Illustration): void {
    const kept = this.illustration;
    const lead = kept ? offered.fitness - kept.fitness || removed(offered) - removed(kept) : 1;
    if (lead > 0) this.illustration = offered;
  }

  addAll(other: Tally): void {
    addCounts(this.totals, other.totals);
    for (const name of GROUPINGS) this.by[name].addAll(other.by[name]);
    for (const example of other.examples) this.addExample(example);
    if (other.illustration) this.offerIllustration(other.illustration);
  }
}
