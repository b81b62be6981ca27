// Reads the YAML of rules, settings and fixtures, so that every error names its file and line.
import { type Document, isMap, isNode, isScalar, LineCounter, parseAllDocuments } from 'yaml';
import { programName } from '../model/names.js';
import { UsageError } from '../usage-error.js';

type Path = readonly (string | number)[];
type Fail = (path: Path, message: string) => never;

const FORMAT_VERSION = 1;

/** The documents of a file that are not empty. */
export function readDocuments(saved: string, file: string): Field[] {
  const text = saved.replace(/\r\n?/g, '\n');
  if (/[\0\uFFFD]/.test(text)) throw new UsageError(`${file}:1: this is not UTF-8 text; save it as UTF-8`);
  const lineCounter = new LineCounter();
  const failAt = (offset: number, message: string): never => {
    throw new UsageError(`${file}:${lineCounter.linePos(offset).line}: ${message}`);
  };
  return [...parseAllDocuments(text, { lineCounter, prettyErrors: false, logLevel: 'error' })].flatMap((document) => {
    for (const { pos, message } of [...document.errors, ...document.warnings]) {
      const line = text.split('\n')[lineCounter.linePos(pos[0]).line - 1] ?? '';
      failAt(pos[0], `${message}, in: ${line.slice(0, 80).replaceAll('\u00a0', '<no-break space>')}`);
    }
    const fail: Fail = (path, message) => failAt(offsetOf(document, path), message);
    let value: unknown;
    try {
      value = document.toJS();
    } catch (error) {
      fail([], (error as Error).message);
    }
    return value === null ? [] : [new Field(value, [], fail)];
  });
}

/** The only document of a file, or an absent value when the file is empty. */
export function readDocument(text: string, file: string): Field {
  const [first, second] = readDocuments(text, file);
  second?.fail('this file takes one YAML document; remove the --- before this line');
  return (
    first ??
    new Field(undefined, [], (_, message) => {
      throw new UsageError(`${file}:1: ${message}`);
    })
  );
}

function offsetOf(document: Document, path: Path): number {
  const parent = document.getIn(path.slice(0, -1), true);
  const pair = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1));
  const node = pair ? pair.key : document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}

/** A value and where it stands. Each method returns it as one type, or throws. */
export class Field {
  constructor(
    readonly value: unknown,
    private readonly path: Path,
    private readonly failAt: Fail,
  ) {}

  fail(message: string): never {
    return this.failAt(this.path, message);
  }

  expected(what: string): never {
    const name = this.path.filter((step) => typeof step === 'string').join('.') || 'the document';
    return this.fail(`${name} must be ${what}, got ${this.describe()}`);
  }

  /** Undefined when the key is missing or has no value. */
  optional(): Field | undefined {
    return this.value === undefined || this.value === null ? undefined : this;
  }

  /** A field for each of `keys`. Any other key is an error. */
  mapping<Key extends string>(keys: readonly Key[]): Record<Key, Field> {
    const given = (this.value ?? {}) as Record<string, unknown>;
    if (typeof given !== 'object' || Array.isArray(given)) this.expected('a mapping');
    const unknown = Object.keys(given).find((key) => !keys.includes(key as Key));
    if (unknown !== undefined)
      this.child(unknown, undefined).fail(`unknown key "${unknown}"; expected one of ${keys.join(', ')}`);
    return Object.fromEntries(keys.map((key) => [key, this.child(key, given[key])])) as Record<Key, Field>;
  }

  /** A mapping with an optional `version`, which is checked first: a newer format would have unknown keys. */
  versioned<Key extends string>(keys: readonly Key[]): Record<Key, Field> {
    const version = this.child('version', (this.value as { version?: unknown } | undefined)?.version);
    if (version.optional() && Number(version.value) !== FORMAT_VERSION)
      version.expected(`${FORMAT_VERSION}, the format that this rclm reads`);
    return this.mapping(['version', ...keys]);
  }

  /** The keys that have a value, in the file's order, each read by `read`. */
  each<Key extends string, T>(keys: readonly Key[], read: (field: Field, key: Key) => T): Partial<Record<Key, T>> {
    const fields = this.mapping(keys);
    const given = (Object.keys(this.value ?? {}) as Key[]).filter((key) => fields[key].optional());
    return Object.fromEntries(given.map((key) => [key, read(fields[key], key)])) as Partial<Record<Key, T>>;
  }

  /** A single value stands for a list of one. */
  list(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((item, at) => this.child(at, item));
    return this.optional() ? [this] : [];
  }

  text(): string {
    if (typeof this.value === 'string' && this.value.trim()) return this.value;
    return this.expected(this.optional() && this.value !== '' ? 'text (put it in quotes)' : 'text');
  }

  texts(): string[] {
    return this.list().map((item) => item.text());
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    const given = typeof this.value === 'string' ? this.value.toLowerCase() : undefined;
    return choices.find((choice) => choice === given) ?? this.expected(`one of ${choices.join(', ')}`);
  }

  yesOrNo(): boolean {
    const given = this.value ?? false;
    return typeof given === 'boolean' ? given : this.expected('true or false');
  }

  wholeNumber(least: number): number {
    const given = /^\d+$/.test(String(this.value)) ? Number(this.value) : Number.NaN;
    return Number.isSafeInteger(given) && given >= least ? given : this.expected(`a whole number from ${least} up`);
  }

  /** A list of regular expressions as one, so none may refer to a group by name or number. */
  pattern(): string | undefined {
    const sources = this.list().map((item) => {
      const source = item.text();
      if (/\\[1-9]|\(\?<\w/.test(source.replaceAll('\\\\', '')))
        item.fail('a pattern takes no named groups or back-references');
      try {
        new RegExp(source);
      } catch (error) {
        item.fail((error as Error).message);
      }
      return source;
    });
    return sources.join('|') || undefined;
  }

  /** A mapping whose keys are the user's to choose, as a field for each key and one for its value. */
  entries(): [key: Field, value: Field][] {
    const keys = Object.keys(this.value ?? {});
    return Object.entries(this.mapping(keys)).map(([key, value]) => [this.child(key, key), value]);
  }

  /** A command's leading words, spelled as the planner sees them: the program has no directory. */
  commandWords(): string[] {
    const [programs = '', ...words] = this.text().trim().split(/\s+/);
    if (words.some((word) => /^-./.test(word))) this.expected('a program and its subcommands, without flags');
    return [programs.split('|').map(programName).join('|'), ...words];
  }

  private child(step: string | number, value: unknown): Field {
    return new Field(value, [...this.path, step], this.failAt);
  }

  private describe(): string {
    if (!this.optional()) return 'nothing';
    if (typeof this.value === 'object') return Array.isArray(this.value) ? 'a list' : 'a mapping';
    return JSON.stringify(this.value).slice(0, 80);
  }
}
