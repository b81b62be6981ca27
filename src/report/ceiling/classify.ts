// Why a command's output stayed as it was. Every name that this file gives is its own or a built-in rule's.
import { type Part, printsSource } from '../../model/part.js';
import type { Plan } from '../../model/plan.js';

export const CLASSES = ['existing_rule', 'review_candidate', 'required_pass_through', 'unclear'] as const;
export type UnchangedClass = (typeof CLASSES)[number];

export interface Classified {
  class: UnchangedClass;
  family: string;
}

/** What a program that no rule names is probably doing, by its name or first words. */
const PURPOSES: [family: string, word: RegExp][] = [
  ['other-tests', /^(?:\w*tests?|spec|e2e|bench)$/],
  ['other-checks', /^(?:\w*lint|\w*check|\w*fmt|format|vet|audit|validate)$/],
  ['other-builds', /^(?:build|compile|bundle|generate|package|pack)$/],
  ['other-installs', /^(?:install|upgrade|update|sync|download)$/],
  ['other-logs', /^(?:logs?|events|history)$/],
  ['other-listings', /^(?:list|ls|ps|status|search|tree)$/],
];
const PURPOSE_WORDS = 3;

/** Shapes that a reducer could work on, whatever printed them. */
const SHAPES: [family: string, fits: (output: string, lines: string[]) => boolean][] = [
  ['other-json', (output) => /^\s*[[{]\s*["{[]/.test(output)],
  ['other-diagnostics', (_, lines) => most(lines, (line) => /^\S+[:(]\d+[:,)]/.test(line))],
  ['other-tables', (_, lines) => most(lines, (line) => /\S(?: {2,}|\t)\S.*\S(?: {2,}|\t)\S/.test(line))],
  ['other-repetitive', (_, lines) => new Set(lines.map((line) => line.replace(/\d+/g, ''))).size < lines.length / 2],
];
const MIN_LINES_FOR_A_SHAPE = 10;
const LINE_START = 200;

const most = (lines: string[], fits: (line: string) => boolean): boolean =>
  lines.filter(fits).length > lines.length / 2;

export function classifyUnchanged(plan: Plan, output: string): Classified {
  const { family } = plan;
  const printing = plan.parts.filter(({ echoes }) => !echoes);
  const mustStay = printing.some(printsSource);
  if (plan.exactBecause || mustStay || output.includes('\0')) return { class: 'required_pass_through', family };

  const unreduced = printing.filter((part) => !part.rule || part.output === 'answer');
  if (unreduced.length === 0 && printing.length > 0) return { class: 'existing_rule', family };
  // A script's own answer is whatever its author wanted read, so its shape suggests nothing.
  const unnamed = unreduced.filter(({ rule }) => !rule);
  const category = unnamed.map(purposeOf).find(Boolean) ?? (unnamed.length > 0 ? shapeOf(output) : undefined);
  return category ? { class: 'review_candidate', family: category } : { class: 'unclear', family };
}

function purposeOf({ words = [] }: Part): string | undefined {
  const leading = words.slice(0, PURPOSE_WORDS);
  return PURPOSES.find(([, pattern]) => leading.some((word) => pattern.test(word)))?.[0];
}

function shapeOf(output: string): string | undefined {
  const lines = output.split('\n').flatMap((line) => (line.trim() === '' ? [] : [line.slice(0, LINE_START)]));
  return SHAPES.find(([, fits]) => fits(output, lines.length < MIN_LINES_FOR_A_SHAPE ? [] : lines))?.[0];
}
