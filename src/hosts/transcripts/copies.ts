// A host that forks or resumes a conversation copies its history into a new file.
import { quickHash } from '../../model/hash.js';
import type { Step } from './transcript.js';

/** Remembers a number for each result that has an id. */
export class Copies {
  private readonly seen = new Set<number>();

  /** How many of a conversation's first steps an earlier one holds too. Ask once for each conversation. */
  leadingSteps(steps: readonly Step[]): number {
    // Some providers number their calls, so an id alone proves nothing.
    const keys = steps.map((step) =>
      step.type === 'result' && step.id ? quickHash(`${step.id}\n${step.frame}\n${step.output}`) : undefined,
    );
    let copied = 0;
    for (const [at, key] of keys.entries()) {
      if (key !== undefined && this.seen.has(key)) copied = at + 1;
      else if (steps[at]?.type === 'result') break;
    }
    for (const key of keys) if (key !== undefined) this.seen.add(key);
    return copied;
  }
}
