import { CALL_KINDS, type CallKind } from '../model/call.js';
import { UsageError } from '../usage-error.js';
import { type CompactOptions, STEPS, type StepName, type Thresholds } from './types.js';

export const DEFAULT_THRESHOLDS: Thresholds = {
  minRequestTokens: 0,
  minMessages: 0,
  minResultTokens: 0,
  extractTokens: 1000,
  summarizeTokens: 500,
  resummarizeTokens: 6000,
  keepLast: 3,
  windowTokens: 16_000,
  timeout: 120,
};

/** A request must end in the caller's own message, a window must hold some text, and a timer has a limit. */
const BOUNDS: Partial<Record<keyof Thresholds, [number, number]>> = {
  keepLast: [1, Number.POSITIVE_INFINITY],
  windowTokens: [500, Number.POSITIVE_INFINITY],
  timeout: [0.001, 86_400],
};

export interface Endpoint {
  baseUrl: string;
  model: string;
}

export interface ResolvedOptions extends Thresholds {
  steps: readonly StepName[];
  markers: boolean;
  /** Set when `reduce` may only fold. */
  lossless: boolean;
  tools: ReadonlyMap<string, CallKind>;
  /** Checked only when a model step is named. */
  endpoint: Endpoint;
}

/** Checks the options once. `spell` gives an option's name as the caller wrote it. */
export function resolveOptions(options: CompactOptions, spell = (name: string): string => name): ResolvedOptions {
  const expect = (name: string, what: string, value: unknown, isValid: boolean): void => {
    if (!isValid) throw new UsageError(`${spell(name)} must be ${what}, got ${JSON.stringify(value) ?? 'nothing'}`);
  };
  const { steps = ['reduce', 'toon'], markers = 'on', tools = {}, baseUrl, model } = options;
  const areSteps = Array.isArray(steps) && steps.every((step) => STEPS.includes(step));
  expect('steps', `a list of ${STEPS.join(', ')}`, steps, areSteps);
  expect('markers', 'on or off', markers, markers === 'on' || markers === 'off');
  for (const [tool, kind] of Object.entries(tools))
    expect('tools', `one of ${CALL_KINDS.join(', ')} for "${tool}"`, kind, CALL_KINDS.includes(kind));

  const thresholds = { ...DEFAULT_THRESHOLDS };
  for (const name of Object.keys(thresholds) as (keyof Thresholds)[]) {
    const value = options[name] ?? thresholds[name];
    const [least, most] = BOUNDS[name] ?? [0, Number.POSITIVE_INFINITY];
    const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of at least ${least}`;
    expect(name, `a number ${range}`, value, typeof value === 'number' && value >= least && value <= most);
    thresholds[name] = value;
  }

  const modelStep = steps.find((step) => step === 'extract' || step === 'summarize');
  if (modelStep) {
    const isUrl = /^https?:\/\//i.test(baseUrl ?? '') && URL.canParse(baseUrl ?? '');
    expect('baseUrl', `the http(s) URL of an OpenAI-compatible endpoint for ${modelStep}`, baseUrl, isUrl);
    expect('model', `the name of a model for ${modelStep}`, model, typeof model === 'string' && model !== '');
  }
  return {
    ...thresholds,
    steps,
    markers: markers === 'on',
    lossless: markers === 'off' && options.steps === undefined,
    tools: new Map(Object.entries(tools)),
    endpoint: { baseUrl: baseUrl ?? '', model: model ?? '' },
  };
}
