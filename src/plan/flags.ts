import type { Flag } from '../model/syntax.js';
import { wordMatches } from './words.js';

/**
 * The first of `wanted` that is among `flags`. "-o json|yaml" asks for one of those values, and "-o !json" for any
 * other. A single text is a list of flags with spaces between them.
 */
export function findFlag(flags: readonly Flag[] = [], wanted: readonly string[] | string = []): string | undefined {
  return (typeof wanted === 'string' ? wanted.split(' ') : wanted).find((pattern) => {
    const [name = '', values] = pattern.split(' ');
    return flags.some((flag) => wordMatches(name, flag.name) && (values === undefined || hasValue(flag, values)));
  });
}

function hasValue({ value = '' }: Flag, values: string): boolean {
  return values.startsWith('!') ? !wordMatches(values.slice(1), value) : wordMatches(values, value);
}

/** The values that were given to any of the flags `names`. */
export function valuesOf(flags: readonly Flag[] = [], names = ''): string[] {
  const wanted = names.split(' ');
  return flags.flatMap(({ name, value }) => (wanted.includes(name) && value !== undefined ? [value] : []));
}
