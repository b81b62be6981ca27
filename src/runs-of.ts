/** The maximal runs of neighbouring items for which `keyOf` gives the same key. Items without a key are skipped. */
export function runsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const runs: T[][] = [];
  let previous: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && key !== false) {
      if (key === previous) runs.at(-1)?.push(item);
      else runs.push([item]);
    }
    previous = key;
  }
  return runs;
}
