// Did the agent go on to write a name that, with rclm, nothing would have shown it?
import stripAnsi from 'strip-ansi';
import type { Delivery } from '../../deliver/deliver.js';
import { leavesOut } from '../../model/pieces.js';

const WORD = /[\w.-]{6,200}/g;
const FILE_NAME = /[\w-]{3}\.[a-z]{1,4}$/;
/** Nobody arrives at these by knowing the language: snake_case, camelCase, or letters mixed with digits. */
const COINED = /[^_]_[^_]|[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z]/;
const MIN_NAME_LENGTH = 6;

/** Follows one context. `Source` stands for a call. */
export class LaterUse<Source> {
  private readonly known = new Set<string>();
  /** The latest call that left each unknown name out. */
  private readonly withheld = new Map<string, Source>();
  private readonly recalled = new Set<Source>();

  /** Text that the agent has with rclm too. */
  saw(text: string): void {
    for (const name of namesIn(text)) this.known.add(name);
  }

  leftOut(text: string, source: Source): void {
    for (const name of namesIn(stripAnsi(text))) if (!this.known.has(name)) this.withheld.set(name, source);
  }

  /** The calls that the agent would have had to recall to write this. Each is returned once. */
  wrote(text: string): Source[] {
    const needed: Source[] = [];
    for (const name of namesIn(text)) {
      const source = this.known.has(name) ? undefined : this.withheld.get(name);
      this.known.add(name);
      if (source === undefined || this.recalled.has(source)) continue;
      this.recalled.add(source);
      needed.push(source);
    }
    return needed;
  }
}

/** The lines that a delivery left out. A pointer's lines do not count, since the agent has them. */
export function omittedText({ output, pieces }: Delivery): string {
  const omitted = pieces.filter((piece) => leavesOut(piece) && piece.kind !== 'pointer');
  return omitted.map(({ start, end }) => output.toString('utf8', start, end)).join('');
}

/** File names, identifiers and hashes. */
function namesIn(text: string): string[] {
  const names: string[] = [];
  for (const word of new Set(text.match(WORD))) {
    const bare = word.replace(/^[.-]+|\.$/g, '');
    if (FILE_NAME.test(bare)) names.push(bare);
    for (const part of bare.split(/[.-]/)) if (part.length >= MIN_NAME_LENGTH && COINED.test(part)) names.push(part);
  }
  return names;
}
