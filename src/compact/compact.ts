import { loadProxiedHosts } from '../hosts/proxy/load.js';
import { checkJson } from '../json-text.js';
import { UsageError } from '../usage-error.js';
import { editText, editValue, type NewMessage } from '../wire/edits.js';
import { readRequest } from '../wire/read.js';
import type { Request } from '../wire/request.js';
import { draftMessages, readHistory, type Turn, transcribe, UNCHANGED } from './history.js';
import { connect } from './model/client.js';
import { openReplies } from './model/replies.js';
import type { ResolvedOptions } from './options.js';
import { tokensIn } from './size.js';
import { extract } from './steps/extract.js';
import { type Load, pointBack, restoreWith } from './steps/pointers.js';
import { reduceOutputs } from './steps/reduce.js';
import type { Job, ModelStep, Step } from './steps/step.js';
import { summarize } from './steps/summarize.js';
import { tabulate } from './steps/toon.js';
import type { StepName, StepReport } from './types.js';

export interface Context extends Required<Pick<Job, 'settings' | 'store'>> {
  load: Load;
  env: NodeJS.ProcessEnv;
}

const SIGNED = 'skipped, since a provider may reject signed thinking once earlier messages have changed';

/** Compacts a request body or a messages array, given as a value or as JSON text, and gives it back in that form. */
export async function compactBody<Body>(
  body: Body,
  options: ResolvedOptions,
  context: Context,
): Promise<{ body: Body; steps: StepReport[] }> {
  const text = typeof body === 'string' ? body.replace(/^\uFEFF/, '') : undefined;
  const request = readRequest(text === undefined ? body : parseBody(text));
  if (request.faults[0]) throw request.faults[0];
  const { messages, steps } = await runSteps(request, options, context);
  if (text === undefined) return { body: editValue(body, request.path, messages), steps };
  return { body: editText(text, request.path, request.messages.length, messages) as Body, steps };
}

function parseBody(text: string): unknown {
  try {
    checkJson(text);
  } catch (error) {
    throw new UsageError(`the input is ${(error as Error).message}`);
  }
  return JSON.parse(text);
}

async function runSteps(
  request: Request,
  options: ResolvedOptions,
  context: Context,
): Promise<{ messages: NewMessage[]; steps: StepReport[] }> {
  const { settings, store, load } = context;
  const knowledge = { hosts: await loadProxiedHosts(), tools: options.tools };
  const history = readHistory(request.messages, knowledge, restoreWith(load));
  const job: Job = {
    history,
    options,
    settings: {
      ...settings,
      mode: options.lossless ? 'lossless' : settings.mode,
      disabled: options.steps.includes('toon') ? settings.disabled : [...settings.disabled, 'toon'],
    },
    store: options.markers ? store : undefined,
  };

  let draft = UNCHANGED;
  const steps: StepReport[] = [];
  const hasThreshold = options.minMessages > 0 || options.minRequestTokens > 0;
  if (hasThreshold && request.signsThinking) steps.push({ step: 'thresholds', outcome: 'unchanged', detail: SIGNED });
  const idle = whyOff(context) ?? (request.signsThinking ? undefined : whyTooSmall(history, options));
  for (const [step, run] of chosenSteps(options, context)) {
    try {
      const held = idle ?? whyNot(step, request, job);
      const result = held ? { draft, detail: held } : await run(job, draft);
      steps.push({ step, outcome: result.draft === draft ? 'unchanged' : 'applied', detail: result.detail });
      draft = result.draft;
    } catch (error) {
      steps.push({ step, outcome: 'undone', detail: (error as Error).message });
    }
  }
  return {
    messages: idle ? history.map((_turn, index) => ({ index, edits: [] })) : draftMessages(history, draft, request.say),
    steps,
  };
}

/** `summarize` comes before `extract`, so that no request is spent on a result that then goes. */
function chosenSteps({ steps, endpoint, timeout }: ResolvedOptions, { env }: Context): [StepName | 'pointers', Step][] {
  const withModel =
    (step: ModelStep): Step =>
    (job, draft) =>
      step(job, draft, {
        name: `${endpoint.baseUrl} ${endpoint.model}`,
        ask: connect(endpoint, timeout, env),
        replies: openReplies(env),
      });
  const all: [StepName | 'pointers', Step][] = [
    ['reduce', reduceOutputs],
    ['toon', tabulate],
    ['summarize', withModel(summarize)],
    ['extract', withModel(extract)],
    ['pointers', pointBack],
  ];
  return all.filter(([step]) => steps.includes(step === 'pointers' ? 'reduce' : step));
}

const whyOff = ({ settings: { mode } }: Context): string | undefined =>
  mode === 'off' || mode === 'observe' ? `rclm's mode is ${mode}` : undefined;

function whyTooSmall(history: readonly Turn[], { minMessages, minRequestTokens }: ResolvedOptions): string | undefined {
  if (history.length < minMessages) return `there are fewer than ${minMessages} messages`;
  const tokens = (): number => history.reduce((sum, turn) => sum + tokensIn(transcribe(turn, UNCHANGED)), 0);
  return minRequestTokens > 0 && tokens() < minRequestTokens
    ? `there are fewer than ${minRequestTokens} tokens`
    : undefined;
}

function whyNot(step: StepReport['step'], request: Request, { settings }: Job): string | undefined {
  if (step === 'toon' && settings.disabled.includes('toon')) return 'the settings disable it';
  if (step !== 'reduce' && step !== 'toon' && settings.mode === 'lossless') return 'nothing may be left out';
  if (step === 'pointers' && request.mayForget) return 'the provider may clear earlier results';
  if ((step === 'summarize' || step === 'extract') && request.signsThinking) return SIGNED;
  return undefined;
}
