// What a script's values are known to be before it runs, and the few things that it may do with a command's output.

/** Thrown at the first thing that is not known to leave a command's output unread. */
export class Unrecognised extends Error {}

export function unrecognised(): never {
  throw new Unrecognised();
}

/** Known only when the script runs, and free of any command's output: an exit code, or another tool's reply. */
export const UNKNOWN = Symbol('unknown');

/** Text with a command's output in it. */
export class Output {
  constructor(
    /** No text of the script's own stands before the output. */
    readonly comesFirst = true,
    /** It has been through JSON, which makes it longer. */
    readonly isEscaped = false,
  ) {}
}

export type Callback = (...values: Value[]) => Value;
export type Fields = Map<string, Value>;
type Literal = string | number | boolean | null | undefined;
export type Value = Literal | typeof UNKNOWN | Output | Value[] | Fields | Callback;

/** Far above a real command or patch. Doubling a string in a loop must not fill the memory. */
const MAX_TEXT = 4 * 1024 * 1024;
/** Lists that share their items can stand for far more values than the script has words. */
const MAX_VALUES = 10_000;

export const isLiteral = (value: Value): value is Literal =>
  value === null || /^(?:string|number|boolean|undefined)$/.test(typeof value);

/** A list's or an object's values at any depth, or the value itself. */
function leavesOf(value: Value): Value[] {
  const found: Value[] = [value];
  for (const next of found) {
    if (next instanceof Map || Array.isArray(next)) found.push(...next.values());
    if (found.length > MAX_VALUES) unrecognised();
  }
  return found;
}

export const holdsOutput = (value: Value): boolean => leavesOf(value).some((leaf) => leaf instanceof Output);

/** The text that a template, `+` or `join` makes of these. */
export function concatenate(parts: readonly Value[]): Value {
  if (parts.every(isLiteral)) {
    const texts = parts.map(String);
    return texts.reduce((length, text) => length + text.length, 0) > MAX_TEXT ? unrecognised() : texts.join('');
  }
  const outputs = parts.filter((part) => part instanceof Output);
  const first = parts.find((part) => part !== '');
  const comesFirst = first instanceof Output && first.comesFirst;
  if (outputs.length > 0)
    return new Output(
      comesFirst,
      outputs.some(({ isEscaped }) => isEscaped),
    );
  return parts.some(holdsOutput) ? unrecognised() : UNKNOWN;
}

export function stringify(value: Value): Value {
  if (isLiteral(value)) return concatenate([JSON.stringify(value)]);
  const isWholeResult = value instanceof Map && value.has('chunk_id');
  return holdsOutput(value) ? new Output(isWholeResult, true) : UNKNOWN;
}

export function member(owner: Value, key: Value): Value {
  if (owner === UNKNOWN && !holdsOutput(key)) return UNKNOWN;
  if (owner instanceof Map && typeof key === 'string') return owner.get(key);
  if (Array.isArray(owner) && typeof key === 'number') return owner[key];
  return Array.isArray(owner) && key === 'length' ? owner.length : unrecognised();
}

/** The methods that arrange text for printing. None of them looks inside an output. */
export function callMethod(owner: Value, name: string, values: readonly Value[]): Value {
  const [first, second] = values;
  if (Array.isArray(owner)) return callListMethod(owner, name, first);
  if (owner instanceof Output && (name === 'trim' || name === 'trimEnd')) return owner;
  if (typeof owner === 'string' && name === 'replaceAll' && typeof first === 'string' && typeof second === 'string')
    return owner.length * second.length > MAX_TEXT ? unrecognised() : owner.replaceAll(first, second);
  return unrecognised();
}

function callListMethod(list: Value[], name: string, argument: Value): Value {
  if ((name === 'map' || name === 'forEach') && typeof argument === 'function')
    return list.map((item, index) => argument(item, index));
  if (name === 'entries') return list.map((item, index) => [index, item]);
  if (name !== 'join') return unrecognised();
  return concatenate(list.flatMap((item, index) => (index === 0 ? [item ?? ''] : [argument ?? ',', item ?? ''])));
}

/** As plain data, with undefined for what is not known. */
export function known(value: Value): unknown {
  if (Array.isArray(value)) return value.map(known);
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([name, inner]) => [name, known(inner)]));
  return isLiteral(value) ? value : undefined;
}
