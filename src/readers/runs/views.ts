// The lines of one failure at three depths. Each holds all of the one before.
import type { Line } from '../../model/line.js';
import { FAILURE, TROUBLE_WORD } from '../signals.js';
import { CHANGED, type Failure, VALUE } from './failure.js';
import { idleFrames, keyFrames } from './frames.js';
import type { RunLine } from './roles.js';

/** A message of up to this many lines is shown whole. So is a compiler's error of up to `SHORT_DIAGNOSTIC`. */
const SHORT_MESSAGE = 12;
const SHORT_DIAGNOSTIC = 30;
/** Of a long message, the core has this many lines of each kind. */
const CORE = { opening: 5, ending: 3, changes: 40, errors: 8, belowTitle: 4, prints: 6, traces: 4 };
const UNDER_SOURCE = /^\s*[|│](?:\s+[~^|-]|_)|^\s*[~^]+$/;
/** Without these words, an exception that was caught reads as the one that failed. */
const LEADS_ON = /^\s*(?:During handling of the above|The above exception was)/;
const BETWEEN_FRAMES = /^(?:_ ){8}/;
/** YAML's way to say that the value is on the next line. */
const VALUE_BELOW = /: [|>][-+]?$/;
const GIST = { values: 4, changes: 4 };

const inOrder = ({ item }: Failure, picked: readonly (Line | undefined)[]): RunLine[] => {
  const indexes = new Set(picked.map((line) => line?.index));
  // Carets and their labels mean nothing without the source line above them.
  for (let at = item.lines.length - 1; at > 0; at--) {
    const { index, body } = item.lines[at] as RunLine;
    if (indexes.has(index) && UNDER_SOURCE.test(body)) indexes.add(item.lines[at - 1]?.index);
  }
  let showsException = false;
  for (const { index, body } of item.lines) {
    if (showsException && LEADS_ON.test(body)) indexes.add(index);
    if (indexes.has(index)) showsException = !LEADS_ON.test(body) && (showsException || FAILURE.test(body));
  }
  return item.lines.filter(({ index }) => indexes.has(index));
};

/** What names it, what it says, and for an error its place. */
export function headlinesOf(failure: Failure, vital: readonly Line[]): RunLine[] {
  const { item, message, main, place, name } = failure;
  const value = main && VALUE_BELOW.test(main.body) ? message[message.indexOf(main) + 1] : undefined;
  return inOrder(failure, [main ?? item.head, value, name ? item.head : place?.line, ...vital]);
}

/** Its name, its message, the values compared and its place. */
export function gistOf(failure: Failure, vital: readonly Line[]): RunLine[] {
  const { item, message, main, place } = failure;
  const values = withWhatTheyIntroduce(message, (line) => VALUE.test(line.body), 1).slice(0, GIST.values);
  const changes = item.kind === 'failed test' ? message.filter(isChange).slice(0, GIST.changes) : [];
  const belowTitle = main?.body.endsWith(':') ? message.slice(message.indexOf(main) + 1) : [];
  const explanation = belowTitle.find(({ body }) => TROUBLE_WORD.test(body) || FAILURE.test(body)) ?? belowTitle[0];
  return inOrder(failure, [item.head, main, explanation, ...values, ...changes, place?.line, ...vital]);
}

/** Also the changed lines with their neighbours, each cause, the project's frames at both ends, and its own prints. */
export function coreOf(failure: Failure, vital: readonly Line[]): RunLine[] {
  const { item, traces, prints } = failure;
  const isShortDiagnostic = item.kind !== 'failed test' && traces.length === 0 && item.lines.length <= SHORT_DIAGNOSTIC;
  if (isShortDiagnostic) return item.lines;
  const told = traces.length > CORE.traces ? [...traces.slice(0, CORE.traces - 1), ...traces.slice(-1)] : traces;
  const frames = told.flatMap((trace) => keyFrames(trace).slice(0, told.length > 2 ? 1 : 2));
  return inOrder(failure, [
    ...gistOf(failure, vital),
    ...item.lines.filter(({ role }) => role === 'heading'),
    ...keyMessage(failure.message),
    ...frames.flatMap(({ key }) => key),
    ...culpritOf(item.lines),
    ...ends(prints, CORE.prints),
  ]);
}

/** All but the library's frames, the tool's boilerplate, and the unchanged stretches of a long comparison. */
export function fullOf(failure: Failure, vital: readonly Line[]): RunLine[] {
  const { item, traces, message } = failure;
  const idle: Line[] = traces.flatMap(idleFrames).flatMap(({ lines }) => lines);
  for (const line of item.lines) if (line.role === 'routine' || BETWEEN_FRAMES.test(line.body)) idle.push(line);
  if (message.filter(isChange).length * 3 < message.length && message.some(isChange) && message.length > SHORT_MESSAGE)
    for (const line of message) idle.push(line);
  const hidden = new Set(idle.map(({ index }) => index));
  return inOrder(failure, [...coreOf(failure, vital), ...item.lines.filter(({ index }) => !hidden.has(index))]);
}

const isChange = ({ body }: Line): boolean => CHANGED.test(body);

const ends = <T>(all: readonly T[], count: number): readonly T[] =>
  all.length <= 2 * count ? all : [...all.slice(0, count), ...all.slice(-count)];

function keyMessage(message: readonly RunLine[]): readonly RunLine[] {
  if (message.length <= SHORT_MESSAGE) return message;
  const changes = message.flatMap((line, at) => (isChange(line) ? [at] : [])).slice(0, CORE.changes);
  const aroundChanges = changes.flatMap((at) => message.slice(Math.max(0, at - 1), at + 2));
  // A hint under a changed line, such as `?    +`, is not its neighbour.
  const afterHints = changes.flatMap((at) => message.slice(at + 1, at + 3).filter((line) => !isChange(line))[0] ?? []);
  const isTelling = ({ body }: RunLine): boolean => FAILURE.test(body) || VALUE.test(body) || /^\S.*:$/.test(body);
  const telling = withWhatTheyIntroduce(message, isTelling, changes.length > 0 ? 1 : CORE.belowTitle, CORE.errors);
  if (changes.length > 0) return [...message.slice(0, 1), ...aroundChanges, ...afterHints, ...telling];
  return [...message.slice(0, CORE.opening), ...telling, ...message.slice(-CORE.ending)];
}

/** The lines that `accepts` takes, each with the lines that it introduces if it ends in a colon or a bracket. */
function withWhatTheyIntroduce(
  message: readonly RunLine[],
  accepts: (line: RunLine) => boolean,
  below: number,
  most = message.length,
): RunLine[] {
  const places = message.flatMap((line, at) => (accepts(line) ? [at] : []));
  return ends(places, most / 2).flatMap((at) => {
    const { body } = message[at] as RunLine;
    const introduces = /[:({[]$/.test(body) || VALUE_BELOW.test(body);
    return message.slice(at, at + 1 + (introduces ? below : 0));
  });
}

/** The first source line that the tool points at, with its carets. */
function culpritOf(lines: readonly RunLine[]): readonly RunLine[] {
  const isCarets = ({ body }: RunLine): boolean => /^[\s|│]*[~^]/.test(body);
  const at = lines.findIndex(
    (line) => !line.frame && (isCarets(line) || (line.role === 'quote' && /^\s*>/.test(line.body))),
  );
  if (at < 0) return [];
  if (isCarets(lines[at] as RunLine)) return lines.slice(Math.max(0, at - 1), at + 1);
  return lines.slice(at, at + 2).filter((line, offset) => offset === 0 || isCarets(line));
}
