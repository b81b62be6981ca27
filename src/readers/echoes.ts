// An `echo` whose text shows as often as it is echoed says where the parts before it end.
import type { Line } from '../model/line.js';
import type { Part } from '../model/part.js';

/** Lines that only some of the shell line's parts can have printed. An echo's own line has no parts. */
export interface Region {
  lines: readonly Line[];
  parts: readonly Part[];
}

const markerOf = ({ echoes }: Part): string | undefined => echoes?.find((text) => text.trim());

export function splitAtEchoes(lines: readonly Line[], parts: readonly Part[]): Region[] {
  const printing = parts.filter(({ echoes }) => !echoes);
  const places = new Map<string | undefined, number[]>(parts.filter(markerOf).map((part) => [markerOf(part), []]));
  if (places.size === 0 || parts.some(({ unordered }) => unordered)) return [{ lines, parts: printing }];
  for (const [at, { text }] of lines.entries()) places.get(text)?.push(at);

  const regions: Region[] = [];
  let pending: Part[] = [];
  let from = 0;
  // Lines where no part should have printed came out of order, so any part may have printed them.
  const close = (end: number): void => {
    if (end > from) regions.push({ lines: lines.slice(from, end), parts: pending.length > 0 ? pending : printing });
    pending = [];
  };
  for (const part of parts) {
    const marker = markerOf(part);
    const shownAt = places.get(marker) ?? [];
    const timesEchoed = parts.filter((other) => markerOf(other) === marker).length;
    const at = shownAt.length === timesEchoed ? shownAt.find((place) => place >= from) : undefined;
    if (at === undefined) {
      if (!part.echoes) pending.push(part);
      continue;
    }
    close(at);
    regions.push({ lines: lines.slice(at, at + 1), parts: [] });
    from = at + 1;
  }
  close(lines.length);
  return regions;
}
