// The stateless reduction of one output: unwrap, read, select, lay out. It is loaded only when an output needs it.
import { isUtf8 } from 'node:buffer';
import { layOut } from '../deliver/layout.js';
import { clipMark } from '../deliver/marks.js';
import { renderPiece } from '../deliver/render.js';
import type { Call } from '../model/call.js';
import type { Line } from '../model/line.js';
import { FOLDS, type Mechanism } from '../model/mechanisms.js';
import { countLines, type Reduction } from '../model/pieces.js';
import type { Plan } from '../model/plan.js';
import { readOutput } from '../readers/read.js';
import type { Context } from '../readers/reader.js';
import { foldChosen } from '../select/folds/folds.js';
import { select } from '../select/select.js';
import { withSlivers } from '../select/slivers.js';
import { isEnabled, type Settings } from '../settings/settings.js';
import { splitLines } from '../unwrap/lines.js';
import { withoutLongPasses } from './pass-over.js';
import { readLines } from './read-lines.js';

/** Below this, nothing is left out: the note would eat the saving. */
const MIN_BYTES_TO_SELECT = 700;

/** Undefined when the output is too large to read. */
export function reduceAfresh(
  call: Call,
  output: Buffer,
  settings: Settings,
  plan: Plan,
): Pick<Reduction, 'pieces' | 'choices' | 'faults'> | undefined {
  const allows = mechanismsFor(output, settings);
  const read = readLines(output, plan.parts, call, allows('ranking'));
  if (!read) return undefined;

  const { parts, skimmed } = read;
  const passesOver = !skimmed && allows('routine') && allows('ranking');
  const lines = passesOver ? withoutLongPasses(read.lines, parts) : read.lines;
  const mayHaveFailed = call.exit !== 0 || plan.hidesStatus;
  const { readings, faults } = readOutput(lines, {
    call,
    parts,
    rules: settings.rules,
    mayHaveFailed,
    skimmed,
    allows,
    reduceEmbedded: embeddedLogReducer(settings),
  });
  const choices = withSlivers(lines, select(lines, readings, { budgets: settings.budgets, cap: call.cap, allows }));
  const firstLine = call.continues?.firstLine ?? 1;
  const folded = foldChosen(readings, choices, allows, earlierLines(call));
  const pieces = layOut(lines, choices, { output, firstLine, foldsLanes: allows('prefixes'), folded, passesOver });
  return { pieces, choices, faults };
}

const LOG_PLAN: Plan = {
  parts: [{ argv: [], output: 'log', wrapperRules: [], finishes: true, unattended: true }],
  finishes: true,
  unattended: true,
  hidesStatus: true,
  family: 'log',
};

/** The lines of a log inside a JSON string have no numbers in the output, so its marks give none. */
function embeddedLogReducer(settings: Settings): Context['reduceEmbedded'] {
  const reduced = new Map<string, string>();
  return (log, size) => {
    const key = `${size} ${log}`;
    if (!reduced.has(key)) {
      const output = Buffer.from(log);
      const budgets = { ...settings.budgets, log: size, failure: size, answer: size };
      const pieces = reduceAfresh({ kind: 'shell' }, output, { ...settings, budgets }, LOG_PLAN)?.pieces;
      const texts = pieces?.map((piece) =>
        piece.kind === 'gap' ? `${clipMark(piece.lineCount, 'lines')}\n` : renderPiece(output, piece).toString(),
      );
      reduced.set(key, texts?.join('') ?? log);
    }
    return reduced.get(key) as string;
  };
}

/** What a running command showed just before, numbered so that it leads up to this output. */
function earlierLines({ continues }: Call): Line[] {
  return continues ? splitLines(continues.earlier, continues.firstLine - countLines(continues.earlier)) : [];
}

function mechanismsFor(output: Buffer, settings: Settings): (mechanism: Mechanism) => boolean {
  const inForce: Settings = output.length < MIN_BYTES_TO_SELECT ? { ...settings, mode: 'lossless' } : settings;
  // A fold would write bytes that are not UTF-8 back as other bytes.
  const refused: readonly Mechanism[] = isUtf8(output) ? [] : FOLDS;
  const verdicts = new Map<Mechanism, boolean>();
  return (mechanism) => {
    const verdict = verdicts.get(mechanism) ?? (isEnabled(inForce, mechanism) && !refused.includes(mechanism));
    verdicts.set(mechanism, verdict);
    return verdict;
  };
}
