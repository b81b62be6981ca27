// Groups failures. Those of one cause say the same, with the same values. Causes of one family have one code, or
// differ only in names and numbers.
import { groupBy } from '../../group-by.js';
import { templateOf } from '../odd.js';
import { anyOf, LOCATION } from '../signals.js';
import { type Failure, POSITION, VALUE } from './failure.js';
import { keyFrames } from './frames.js';
import { ownPart } from './test-names.js';

/** The first is the example. */
export type Cause = [Failure, ...Failure[]];
export type Family = [Cause, ...Cause[]];

/** What differs between two reports of one error: addresses, thread ids, and the time at which it was logged. */
const NOISE = anyOf(
  /\b(?:at|by) 0x[\da-f]+| \+0x[\da-f]+$|\b[Gg]oroutine \d+| \(\d+\)(?= panicked)/,
  /^\[ERROR\]|^[\d\s:.,/TZ+[\]-]{12,}(?=[A-Za-z])/,
  /^[\s|]*[~^][~^-]*|━+$/,
);
/** A label under a source line moves with that line's length. */
const UNDER_CARETS = /^\s*[|│:][\s|^~-]*/;
const EVERY_NOISE = new RegExp(NOISE.source, 'g');
const EVERY_LOCATION = new RegExp(LOCATION.source, 'g');
const MESSAGE_START = 4;
const QUOTED = /"[^"]*"|'[^']*'|`[^`]*`|‘[^’]*’/g;

const CODE = anyOf(
  /\b(?:TS|E|CS|SC|MD)\d{3,}\b|^[A-Z]{1,5}\d{3,4}\b|(?<=\d: )[A-Z]{1,5}\d{3,4}\b/,
  /(?<= )(?:\[[\w=+-]+\]|\((?:report\w+|[a-z]+(?:-[a-z]+)*)\))$|(?<= {2})@?[a-z][\w/-]+$|\blint\/\w+\/\w+/,
);

/** What a failure's main line says, without its place or the test's own name. */
export function saidBy({ main, headline, name }: Failure): string {
  return withoutNoise(headline ?? main?.text ?? '', name);
}

/** The start of its whole message, on one line. */
export function allSaidBy({ message, headline, name }: Failure): string {
  const said = message.slice(0, MESSAGE_START).map(({ body }) => withoutNoise(body, name));
  return headline ?? said.join(' ').replace(/\s+/g, ' ');
}

export function withoutNoise(text: string, name?: string): string {
  const unplaced = text.replace(POSITION, '').replace(EVERY_NOISE, '').replace(UNDER_CARETS, '');
  // Looking for places takes time that grows faster than a line's length.
  const start = unplaced.slice(0, 500).replace(EVERY_LOCATION, '');
  const said = (start + unplaced.slice(500)).replace(/^(?:[\s:]|- (?=error|warning))+/, '').trimEnd();
  return name ? said.replaceAll(name, '').replaceAll(ownPart(name), '') : said;
}

function causeKey(failure: Failure, at: number): string {
  const { item, message, main, headline, name, traces } = failure;
  const said = [headline ?? '', ...message.map(({ text }) => text)].map((text) => withoutNoise(text, name)).join('\n');
  // A test that says nothing has no cause in common with another.
  if (said.trim() === '') return `${at}`;
  // `assert False` is no one cause: the line that asserted is part of it. So is the place that a program crashed in.
  const [frame] = keyFrames(traces.at(-1) ?? []);
  const isAssertion = VALUE.test(main?.body ?? '');
  const origin = frame?.key.filter((line) => (line === frame.located ? !name : isAssertion));
  return [item.kind, said, ...(origin ?? []).map(({ body }) => body.trim().replace(EVERY_NOISE, ''))].join('\n');
}

export const codeOf = ({ item, main }: Failure): string | undefined =>
  item.kind === 'failed test' ? undefined : CODE.exec(main?.body ?? '')?.[0];

const withoutValues = (said: string): string => templateOf(said.slice(0, 500).replace(QUOTED, '""'));

/** All that a failure says, without its names and numbers. */
export const wordingOf = ({ message, name }: Failure): string =>
  message.map(({ body }) => withoutValues(withoutNoise(body, name)).trim()).join('\n');

const familyKey = ([failure]: Cause): string =>
  `${failure.item.kind}\n${codeOf(failure) ?? withoutValues(saidBy(failure))}`;

/** In the order of the output, but with the project's own before those in its dependencies. */
export function familiesOf(failures: readonly Failure[]): Family[] {
  const ownFirst = failures.toSorted((a, b) => Number(a.inDependency) - Number(b.inDependency));
  const keys = new Map(ownFirst.map((failure, at) => [failure, causeKey(failure, at)]));
  const causes = [...groupBy(ownFirst, (failure) => keys.get(failure)).values()] as Cause[];
  return [...groupBy(causes, familyKey).values()] as Family[];
}
