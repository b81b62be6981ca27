// Which lines a pre-tool hook may rewrite to `rclm run`. The host's own checks see only the wrapper, so few may.

import { type OutputType, TOOL_TYPES } from '../../model/rule.js';
import { isHarmless } from '../../plan/harmless.js';
import { planLine } from '../../plan/plan.js';
import { parseLine, type SyntaxForm } from '../../plan/shell.js';
import type { Settings } from '../../settings/settings.js';

/** `tools`: tests, builds, linters, installs, task runners and logs. `known`: also searches, listings and diffs. */
export type WrapScope = Settings['scriptWraps'];

const PLAIN_FORMS: readonly SyntaxForm[] = ['pipeline', 'and', 'or', 'sequence', 'stream-merge'];
const INSPECTING: readonly OutputType[] = ['search', 'listing', 'table', 'diff', 'history'];

/** The narrowest scope that wraps the line. None does unless every command is harmless and one is worth shortening. */
export function scopeNeeded(text: string, settings: Settings): WrapScope | undefined {
  const line = parseLine(text);
  if (line.error || text.includes('\0') || ![...line.forms].every((form) => PLAIN_FORMS.includes(form)))
    return undefined;
  const plan = planLine(text, settings);
  if (settings.mode === 'off' || plan.mode || plan.exactBecause) return undefined;

  const printing = plan.parts.filter(({ echoes }) => !echoes);
  const others = printing.filter(({ output }) => !TOOL_TYPES.includes(output));
  if (printing.length === 0 || !others.every(({ output }) => INSPECTING.includes(output))) return undefined;
  if (!line.pipelines.every(({ stages }) => stages.every((stage, at) => isHarmless(stage, at > 0, settings.rules))))
    return undefined;
  return others.length > 0 ? 'known' : 'tools';
}

export const covers = (scope: WrapScope, needed?: WrapScope): boolean => needed === 'tools' || needed === scope;
