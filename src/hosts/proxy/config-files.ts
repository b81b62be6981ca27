import { existsSync, readFileSync } from 'node:fs';

/** Parses the files that exist. A broken one may name the endpoint, so it stops the start. */
export function readConfigs<Config>(paths: readonly string[], parse: (text: string) => Config): Config[] {
  return paths.filter(existsSync).flatMap((path) => {
    try {
      return [parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''))];
    } catch (error) {
      // Python's virtual environments are often folders named `.env`.
      if ((error as NodeJS.ErrnoException).code === 'EISDIR') return [];
      throw new Error(`cannot tell the endpoint from ${path}: ${(error as Error).message}`);
    }
  });
}
