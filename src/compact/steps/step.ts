import { MIN_RESULT } from '../../conversation/sighting.js';
import { counted } from '../../deliver/marks.js';
import { ID_LENGTH, type LineRange, type Store } from '../../model/store.js';
import type { Settings } from '../../settings/settings.js';
import { type Draft, type Output, outputsIn, type Turn, textOf, turnsOf } from '../history.js';
import type { Ask } from '../model/client.js';
import type { Replies } from '../model/replies.js';
import { notedId, withRecallNote } from '../notes.js';
import type { ResolvedOptions } from '../options.js';
import { mustStay } from '../results.js';
import { isSmaller, tokensIn } from '../size.js';

export interface Job {
  history: readonly Turn[];
  options: ResolvedOptions;
  settings: Settings;
  /** Absent when markers are off. */
  store?: Store;
}

export interface StepResult {
  /** The draft that it was given, when it changed nothing. */
  draft: Draft;
  detail: string;
}

/** A step that throws is undone. */
export type Step = (job: Job, draft: Draft) => StepResult | Promise<StepResult>;

export interface Model {
  /** Tells one model's stored replies from another's. */
  name: string;
  ask: Ask;
  replies: Replies;
}

export type ModelStep = (job: Job, draft: Draft, model: Model) => Promise<StepResult>;

export function mayChange(output: Output, { minResultTokens }: ResolvedOptions): boolean {
  if (output.original.length < MIN_RESULT || mustStay(output)) return false;
  return minResultTokens === 0 || tokensIn(output.original) >= minResultTokens;
}

/** The outputs that a step may shorten. One that came with a recall note has been shortened already. */
export function candidates({ history, options }: Job, draft: Draft): Output[] {
  return turnsOf(history, draft)
    .flatMap(outputsIn)
    .filter((output) => mayChange(output, options) && !notedId(output.original));
}

/** Gives each output the text that `change` returns for it, if any. */
export function changeOutputs(
  outputs: readonly Output[],
  draft: Draft,
  change: (output: Output, text: string) => string | undefined,
): StepResult {
  const changes = outputs.flatMap((output): [Output, string][] => {
    const text = textOf(output, draft);
    const changed = change(output, text) ?? text;
    return changed === text ? [] : [[output, changed]];
  });
  return {
    draft: changes.length > 0 ? { ...draft, texts: new Map([...draft.texts, ...changes]) } : draft,
    detail: `shortened ${counted(changes.length, 'result')}`,
  };
}

/**
 * Archives the original and gives `shown` with its recall note, or undefined when that is no smaller than `rival`.
 * Nothing may be left out without an archive, unless markers are off.
 */
export function standIn(
  { store }: Job,
  shown: string,
  rival: string,
  original: { text: string; omitted: LineRange[]; name: string },
): string | undefined {
  const draft = store ? withRecallNote(shown, '0a'.repeat(ID_LENGTH / 2)) : shown;
  if (!isSmaller(draft, rival)) return undefined;
  if (!store) return shown;
  const { text, omitted, name } = original;
  const id = store.save({ output: Buffer.from(text), omitted, shownBytes: Buffer.byteLength(draft), command: name });
  if (!id) throw new Error('the archive could not keep the original');
  return withRecallNote(shown, id);
}
