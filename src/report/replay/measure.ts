import { savedByMechanism } from '../../deliver/attribute.js';
import type { Delivery } from '../../deliver/deliver.js';
import { type Result, startsTurn, type Transcript } from '../../hosts/transcripts/transcript.js';
import { estimateTokens } from '../../model/estimate-tokens.js';
import type { Settings } from '../../settings/settings.js';
import { countTokens } from '../count-tokens.js';
import { addCounts } from '../counts.js';
import { type Replayer, startReplayer } from '../replayer.js';
import { CachedContext } from './cost.js';
import { fitnessAsIllustration } from './illustration.js';
import { LaterUse, omittedText } from './later-use.js';
import type { ReplayOptions } from './options.js';
import { beyondViewCap, liveReach, reachOf, renumbered } from './reach.js';
import { stagesAlone } from './stages.js';
import { type CallCounts, Tally } from './tally.js';

/** Replays one conversation and counts what happens to each result after the copied steps. */
export function measure(
  transcript: Transcript,
  copiedSteps: number,
  settings: Settings,
  options: ReplayOptions,
): Tally {
  const measurement = new Measurement(settings, options);
  const { steps, missingResults } = transcript;
  for (const [at, step] of steps.entries()) {
    if (startsTurn(steps, at)) measurement.turn();
    if (step.type === 'result') measurement.result(step);
    else if (step.type === 'compaction') measurement.compaction();
    else measurement[step.type](step.text);
    if (at + 1 === copiedSteps) measurement.startCounting();
  }
  return measurement.finish(missingResults);
}

/** What a recall of one call would bring back, and where to charge it. */
interface Omission {
  text: string;
  isLive: boolean;
  count(counts: Partial<CallCounts>): void;
}

class Measurement {
  private tally: Tally;
  private readonly replayer: Replayer;
  private readonly stages: [name: string, replayer: Replayer][];
  private laterUse = new LaterUse<Omission>();
  /** The context as recorded, as rclm would have shortened it, and that with the recalls put back. */
  private readonly contexts: Record<'recorded' | 'shortened' | 'recalled', CachedContext>;

  constructor(
    private readonly settings: Settings,
    private readonly options: ReplayOptions,
  ) {
    const context = (): CachedContext => new CachedContext(options.cost);
    this.tally = new Tally(options.show);
    this.replayer = startReplayer(settings);
    this.stages = options.compare ? stagesAlone(settings).map(([name, alone]) => [name, startReplayer(alone)]) : [];
    this.contexts = { recorded: context(), shortened: context(), recalled: context() };
  }

  /** Drops the counts so far, and keeps the context. */
  startCounting(): void {
    this.tally = new Tally(this.options.show);
    for (const context of Object.values(this.contexts)) context.cost = 0;
  }

  turn(): void {
    this.tally.totals.turns++;
    for (const context of Object.values(this.contexts)) context.turn();
  }

  compaction(): void {
    this.replayer.reset();
    for (const [, replayer] of this.stages) replayer.reset();
    for (const context of Object.values(this.contexts)) context.compact();
    this.laterUse = new LaterUse();
  }

  told(text: string): void {
    this.laterUse.saw(text);
    this.grow(estimateTokens(Buffer.from(text)));
  }

  wrote(text: string): void {
    for (const omission of this.laterUse.wrote(text)) {
      const tokens = countTokens(omission.text);
      const recallTokens = tokens + this.options.turnTokens;
      omission.count({ usedLater: 1, recallTokens });
      if (omission.isLive) omission.count({ usedLaterLive: 1, recallTokensLive: recallTokens });
      this.laterUse.saw(omission.text);
      this.contexts.recalled.add(tokens);
      this.contexts.recalled.turn();
    }
    this.grow(estimateTokens(Buffer.from(text)));
  }

  result(result: Result): void {
    const { totals, by } = this.tally;
    if (result.hasImage) {
      totals.images++;
      return;
    }
    const { call, output, frame } = result;
    const outputTokens = countTokens(output);
    const tokens = outputTokens + countTokens(frame);
    const removedBy = ({ changed, shown }: Delivery): number =>
      changed ? outputTokens - countTokens(shown.toString()) : 0;
    const live = liveReach(call);
    // This goes first, since a result that has been delivered is a repeat of itself.
    const liveRead = live === 'numbered' ? renumbered(result, this.replayer) : output;
    const delivery = this.replayer.deliver(result);
    const removed = removedBy(delivery);
    const count = (counts: Partial<CallCounts>): void => this.tally.count(call, delivery.family, counts);

    count({ calls: 1, tokens, removed });
    if (output === '') totals.emptyResults++;
    const reach = delivery.changed ? 'reachable' : reachOf(result, delivery.family, this.settings);
    if (reach !== 'uncovered') addCounts(totals, { [reach]: 1, [`${reach}Tokens`]: tokens });
    let isLive = false;
    if (delivery.changed) {
      const removedLive = {
        all: () => removed,
        none: () => 0,
        stateless: () => removedBy(this.replayer.deliverWithoutState(result)),
        numbered: () => (liveRead === output ? 0 : Math.min(removed, outputTokens - countTokens(liveRead))),
      }[live]();
      count({ shaped: 1, removedLive });
      isLive = removedLive > 0;
      this.attribute(delivery, tokens, removed);
      this.offerExample(result, delivery, { tokens, removed, removedLive });
    }
    for (const [name, replayer] of this.stages) {
      const alone = replayer.deliver(result);
      by.stage.add(name, { calls: 1, shaped: alone.changed ? 1 : 0, tokens, removed: removedBy(alone) });
    }
    const capped = beyondViewCap(result);
    if (capped) by.viewCap.add(call.agent, { calls: 1, shaped: 1, tokens, removed: countTokens(capped) });

    this.grow(tokens, removed);
    this.laterUse.saw(`${frame}\n${delivery.shown}`);
    const text = omittedText(delivery);
    if (text === '') return;
    totals.withOmissions++;
    this.laterUse.leftOut(text, { text, isLive, count });
  }

  finish(missingResults: number): Tally {
    const { recorded, shortened, recalled } = this.contexts;
    addCounts(this.tally.totals, {
      conversations: 1,
      missingResults,
      inputCost: recorded.cost,
      inputCostSaved: recorded.cost - shortened.cost,
      recallCost: recalled.cost - shortened.cost,
    });
    return this.tally;
  }

  private attribute(delivery: Delivery, tokens: number, removed: number): void {
    for (const [mechanism, part] of savedByMechanism(delivery, removed)) {
      this.tally.by.mechanism.add(mechanism, { calls: 1, shaped: 1, tokens, removed: part });
    }
  }

  private offerExample(
    { call, output }: Result,
    delivery: Delivery,
    counts: Pick<CallCounts, 'tokens' | 'removed' | 'removedLive'>,
  ): void {
    const { tokens, removed, removedLive } = counts;
    const example = {
      host: call.agent,
      call: call.command ?? call.tool,
      tokensBefore: tokens,
      tokensAfter: tokens - removed,
      before: output,
      after: delivery.shown.toString(),
    };
    this.tally.addExample(example);
    this.tally.offerIllustration({
      ...example,
      fitness: fitnessAsIllustration(call, delivery, removedLive === removed),
    });
  }

  private grow(tokens: number, removed = 0): void {
    const { recorded, shortened, recalled } = this.contexts;
    recorded.add(tokens);
    shortened.add(tokens - removed);
    recalled.add(tokens - removed);
  }
}
