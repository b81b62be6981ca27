import { dirname, resolve } from 'node:path';

/** A folder and each one above it: the places where a project's configuration may be. */
export function upwardFrom(folder: string): string[] {
  const start = resolve(folder);
  return start === dirname(start) ? [start] : [start, ...upwardFrom(dirname(start))];
}
