// What is left to save. The report holds only counts, and names that are part of rclm, so it is safe to publish.
import type { Delivery } from '../../deliver/deliver.js';
import type { Result, Transcript } from '../../hosts/transcripts/transcript.js';
import { countLines } from '../../model/pieces.js';
import { planLine } from '../../plan/plan.js';
import type { Settings } from '../../settings/settings.js';
import { addCounts, type Counts, Groups, share } from '../counts.js';
import { startReplayer } from '../replayer.js';
import { readSample, type Sample } from '../sample.js';
import { CLASSES, classifyUnchanged, type UnchangedClass } from './classify.js';
import { formsOf } from './syntax.js';

/** A result could shrink to `characters`, and counts if that removes enough by both gates. */
export interface Budget {
  characters: number;
  minRemoved: number;
  minRemovedPercent: number;
}

const NO_RESULTS = { results: 0, characters: 0 };
const NO_METRICS = {
  ...NO_RESULTS,
  lines: 0,
  largestResult: 0,
  successes: 0,
  failures: 0,
  unknownStatus: 0,
  eligibleAtBudget: 0,
  removableCharactersAtBudget: 0,
  withDiagnosticWords: 0,
  withNonAscii: 0,
  withNulBytes: 0,
  withLineOverOneMiB: 0,
};
type Size = Counts<keyof typeof NO_RESULTS>;
type Metrics = Counts<keyof typeof NO_METRICS>;
type Percent = number | null;

export interface Removal extends Size {
  percentOfShell: Percent;
  percentOfAll: Percent;
}

export interface CeilingReport {
  version: 1;
  budget: Budget;
  sample: Omit<Sample, 'unread'> & { unreadFiles: number };
  all: Size;
  shell: Size;
  /** The shell results that rclm changes today, and the characters that it removes from them. */
  baseline: Removal;
  classes: (Size & { name: UnchangedClass; eligibleAtBudget: number; removableCharactersAtBudget: number })[];
  scenarios: { name: string; added: Removal; total: Removal }[];
  families: (Metrics & { name: string; class: UnchangedClass })[];
  syntax: (Size & { name: string; resultsPercent: Percent; charactersPercent: Percent })[];
}

const SCENARIOS: Record<string, readonly UnchangedClass[]> = {
  review_candidates_at_budget: ['review_candidate'],
  review_candidates_and_unclear_at_budget: ['review_candidate', 'unclear'],
  all_unchanged_at_budget: CLASSES,
};

export async function ceiling(paths: readonly string[], settings: Settings, budget: Budget): Promise<CeilingReport> {
  const survey = new Survey(settings, budget);
  const { unread, ...sample } = await readSample(paths, (transcript, copied) => survey.take(transcript, copied));
  return { version: 1, budget, sample: { ...sample, unreadFiles: unread.length }, ...survey.findings() };
}

class Survey {
  private readonly all = { ...NO_RESULTS };
  private readonly shell = { ...NO_RESULTS };
  private readonly changed = { ...NO_RESULTS };
  private readonly syntax = new Groups(NO_RESULTS);
  private readonly unchanged = new Map(CLASSES.map((name) => [name, new Groups(NO_METRICS)]));

  constructor(
    private readonly settings: Settings,
    private readonly budget: Budget,
  ) {}

  take({ steps }: Transcript, copiedSteps: number): void {
    const replayer = startReplayer(this.settings);
    for (const [at, step] of steps.entries()) {
      if (step.type === 'compaction') replayer.reset();
      if (step.type !== 'result' || step.hasImage) continue;
      // Every result goes through the pipeline, since a later command may refer back to it.
      const delivery = replayer.deliver(step);
      if (at >= copiedSteps) this.result(step, delivery);
    }
  }

  findings(): Omit<CeilingReport, 'version' | 'budget' | 'sample'> {
    const { all, shell, changed } = this;
    const families = [...this.unchanged]
      .flatMap(([name, groups]) => groups.rows('characters').map((row) => ({ class: name, ...row })))
      .sort((a, b) => b.removableCharactersAtBudget - a.removableCharactersAtBudget);
    const sum = (classes: readonly UnchangedClass[], metric: keyof Metrics): number =>
      families.reduce((total, row) => total + (classes.includes(row.class) ? row[metric] : 0), 0);
    const removal = (results: number, characters: number): Removal => ({
      results,
      characters,
      percentOfShell: share(characters, shell.characters),
      percentOfAll: share(characters, all.characters),
    });
    return {
      all,
      shell,
      baseline: removal(changed.results, changed.characters),
      classes: CLASSES.map((name) => ({
        name,
        results: sum([name], 'results'),
        characters: sum([name], 'characters'),
        eligibleAtBudget: sum([name], 'eligibleAtBudget'),
        removableCharactersAtBudget: sum([name], 'removableCharactersAtBudget'),
      })),
      scenarios: Object.entries(SCENARIOS).map(([name, classes]) => {
        const added = removal(sum(classes, 'eligibleAtBudget'), sum(classes, 'removableCharactersAtBudget'));
        return { name, added, total: removal(changed.results + added.results, changed.characters + added.characters) };
      }),
      families,
      syntax: this.syntax.rows('characters').map((row) => ({
        ...row,
        resultsPercent: share(row.results, shell.results),
        charactersPercent: share(row.characters, shell.characters),
      })),
    };
  }

  private result({ call, output }: Result, delivery: Delivery): void {
    const size = { results: 1, characters: charactersIn(output) };
    addCounts(this.all, size);
    if (call.kind !== 'shell') return;

    const { command = '' } = call;
    const plan = planLine(command, this.settings);
    addCounts(this.shell, size);
    for (const form of formsOf(command, plan)) this.syntax.add(form, size);
    if (delivery.changed) {
      addCounts(this.changed, { results: 1, characters: size.characters - charactersIn(delivery.shown.toString()) });
      return;
    }
    const found = classifyUnchanged(plan, output);
    const metrics = this.unchanged.get(found.class)?.get(found.family);
    if (!metrics) return;
    const removable = removableAtBudget(size.characters, this.budget);
    metrics.largestResult = Math.max(metrics.largestResult, size.characters);
    addCounts(metrics, {
      ...size,
      lines: countLines(delivery.output),
      [call.exit === 0 ? 'successes' : typeof call.exit === 'number' ? 'failures' : 'unknownStatus']: 1,
      eligibleAtBudget: Number(removable > 0),
      removableCharactersAtBudget: removable,
      withDiagnosticWords: Number(/fail|panic|error|warning|test result/i.test(output)),
      withNonAscii: Number(delivery.output.length !== output.length),
      withNulBytes: Number(output.includes('\0')),
      withLineOverOneMiB: Number(output.split('\n').some((line) => Buffer.byteLength(line) > 1024 * 1024)),
    });
  }
}

function removableAtBudget(size: number, { characters, minRemoved, minRemovedPercent }: Budget): number {
  const removable = size - characters;
  return removable >= minRemoved && 100 * removable >= minRemovedPercent * size ? removable : 0;
}

/** Unicode scalar values: a surrogate pair is one. */
const charactersIn = (text: string): number =>
  text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
