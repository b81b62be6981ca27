// A user's regular expression may backtrack for ever, and only a VM's timeout can interrupt one.
import { runInThisContext } from 'node:vm';
import { type Rule, TOOL_TYPES } from '../model/rule.js';
import type { Settings } from './settings.js';

const BASE_MILLISECONDS = 400;
const BYTES_PER_MILLISECOND = 4000;
const WORK = Symbol.for('rclm.work');

/** Runs `work`, which must be free of side effects. If the user's patterns make it slow, runs it again without them. */
export function withRulesInTime<T>(settings: Settings, outputBytes: number, work: (settings: Settings) => T): T {
  if (!settings.rules.some(hasUserPatterns)) return work(settings);
  const finished = inTime(outputBytes, () => work(settings));
  return finished ? finished.value : work({ ...settings, rules: settings.rules.map(withoutUserPatterns) });
}

/** Undefined when `work` took longer than an output of this size may. */
export function inTime<T>(outputBytes: number, work: () => T): { value: T } | undefined {
  const timeout = BASE_MILLISECONDS + Math.ceil(outputBytes / BYTES_PER_MILLISECOND);
  // A context of its own would cost a millisecond, so the work is handed over in a global.
  Reflect.set(globalThis, WORK, work);
  try {
    return { value: runInThisContext(`globalThis[Symbol.for('${WORK.description}')]()`, { timeout }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}

function hasUserPatterns({ source, detect, patterns }: Rule): boolean {
  return source !== undefined && (detect !== undefined || Object.keys(patterns).length > 0);
}

/** What the rule keeps exact stays so. The rest is left to the built-in rules that recognise its shape. */
function withoutUserPatterns(rule: Rule): Rule {
  if (!hasUserPatterns(rule)) return rule;
  return {
    ...rule,
    detect: undefined,
    patterns: {},
    output: TOOL_TYPES.includes(rule.output) ? 'answer' : rule.output,
  };
}
