// The proxy's entry to `shorten`.
import { wasFolded } from '../archive/folded.js';
import { callFor, isExact } from '../compact/calls.js';
import { mustStay, type OpenResult, type Output } from '../compact/results.js';
import type { MemoryConversation } from '../conversation/in-memory.js';
import { dryStore } from '../conversation/observe.js';
import { type Delivery, deliverRaw } from '../deliver/deliver.js';
import { recallCommandIn } from '../hosts/current.js';
import type { Host } from '../hosts/host.js';
import { cameThroughRclm } from '../hosts/result.js';
import type { Call } from '../model/call.js';
import { FOLDS, MECHANISMS, type Mechanism, STATEFUL } from '../model/mechanisms.js';
import { type Surroundings, shorten } from '../shorten.js';
import { liveSurroundings } from '../surroundings.js';
import { type Form, toBodyText } from './forms.js';
import type { Entry } from './identify.js';

export interface FormOptions {
  env: NodeJS.ProcessEnv;
  /** Without them the agent cannot recall, so nothing is left out and nothing is archived. */
  markers: boolean;
}

interface Context extends FormOptions {
  host?: Host;
  conversation?: MemoryConversation;
  /** Tells conversations apart in the statistics. */
  session?: string;
}

export interface FirstForm {
  form: Form;
  /** Adds the call to the statistics, once it is known whether this form will be sent. */
  count(isSent: boolean): void;
}

const LEAVING_OUT = MECHANISMS.filter((mechanism) => !(FOLDS as readonly Mechanism[]).includes(mechanism));
/** A receipt stands for text in the call itself. */
const REFERRING: readonly Mechanism[] = [...STATEFUL, 'receipts'];

export function firstForm(
  { outputs, around }: OpenResult,
  { result, historyAfter }: Entry,
  context: Context,
): FirstForm {
  const surroundings = surroundingsFor(context);
  const counted: [Call, Delivery][] = [];
  const deliveries = outputs.map((output) => {
    const delivery = deliver(output, context.env, {
      ...surroundings,
      record: (call, made) => counted.push([call, made]),
    });
    if (context.conversation && (!delivery || output.partial)) noteSent(context.conversation, [output]);
    return delivery;
  });
  const textOf = (made: (Delivery | undefined)[]): string | undefined => {
    const text = around(outputs.map(({ original }, at) => (made[at]?.changed ? made[at].shown.toString() : original)));
    return text === result.text ? undefined : toBodyText(text);
  };

  const form: Form = { text: textOf(deliveries) };
  if (deliveries.some(refersBack)) {
    const { settings, store } = surroundings;
    const byItself = { settings: { ...settings, disabled: [...settings.disabled, ...REFERRING] }, store };
    const alone = outputs.map((output) => deliver(output, context.env, byItself));
    form.leansOn = { history: historyAfter, otherwise: textOf(alone) };
  }
  return {
    form,
    count(isSent) {
      for (const [call, made] of counted)
        surroundings.record?.(call, isSent ? made : deliverRaw(call, made.output, made.family), surroundings.settings);
    },
  };
}

/** Tells a conversation of outputs that the model has been sent as they are. */
export function noteSent(conversation: MemoryConversation, outputs: readonly Output[]): void {
  for (const { call, original, partial } of outputs)
    conversation.note({ call: callFor(call, original), text: partial ? '' : original });
}

function surroundingsFor({ env, markers, host, session, conversation }: Context): Surroundings {
  const recallCommand = host && recallCommandIn(host, env);
  const live = { ...liveSurroundings({ env, recallCommand, session, isLastStep: true }), conversation };
  if (markers) return live;
  const { mode, disabled } = live.settings;
  const settings = {
    ...live.settings,
    mode: mode === 'on' ? 'lossless' : mode,
    disabled: [...disabled, ...LEAVING_OUT],
  };
  return { ...live, settings, store: dryStore(live.store, settings) };
}

/** Undefined for an output that is not rclm's to shorten. */
function deliver(output: Output, env: NodeJS.ProcessEnv, surroundings: Surroundings): Delivery | undefined {
  const { call, original, partial } = output;
  if (mustStay(output) || cameThroughRclm(call.command ?? '', original) || wasFolded(env, original)) return undefined;
  if (partial && isExact(call, original, surroundings.settings)) return undefined;
  const conversation = partial ? undefined : surroundings.conversation;
  return shorten(callFor(call, original), Buffer.from(original), { ...surroundings, conversation });
}

const refersBack = (delivery?: Delivery): boolean =>
  delivery?.pieces.some((piece) => piece.kind !== 'verbatim' && REFERRING.includes(piece.mechanism)) ?? false;
