import type { Path } from '../json-text.js';
import { UsageError } from '../usage-error.js';

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A value in a body that knows where it stands, so that it can be replaced and an error can name it. */
export class Field {
  constructor(
    readonly value: unknown,
    private readonly holder?: Field,
    private readonly key: string | number = '',
  ) {}

  get path(): Path {
    return this.pathFrom(undefined);
  }

  pathFrom(outer: Field | undefined): (string | number)[] {
    if (this === outer || !this.holder) return [];
    const path = this.holder.pathFrom(outer);
    path.push(this.key);
    return path;
  }

  get exists(): boolean {
    return this.value != null;
  }

  /** Throws unless this is an object. */
  get(key: string): Field {
    if (!isObject(this.value)) this.refuse('an object');
    return new Field(this.value[key], this, key);
  }

  /** The value under these keys, or undefined. It never throws. */
  peek(...keys: string[]): unknown {
    let { value } = this;
    for (const key of keys) value = (value as Record<string, unknown> | undefined)?.[key];
    return value;
  }

  text(): string {
    return typeof this.value === 'string' ? this.value : this.refuse('text');
  }

  /** A list that is left out is empty. */
  items(expected = 'an array'): Field[] {
    if (!this.exists) return [];
    if (!Array.isArray(this.value)) this.refuse(expected);
    return [...this.value].map((item, at) => new Field(item, this, at));
  }

  refuse(expected: string): never {
    const steps = this.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
    const place = steps.join('').replace(/^\[/, 'messages[').replace(/^\./, '') || 'the input';
    throw new UsageError(`${place} must be ${expected}, got ${describe(this.value)}`);
  }
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (Array.isArray(value)) return 'an array';
  if (isObject(value)) return 'an object';
  return value === undefined ? 'nothing' : String(value);
}
