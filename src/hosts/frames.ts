// What a host writes around a tool's own text. It is taken off before shortening and put back after.

/** `head + body + tail` is the host's text. */
export interface Frame {
  head: string;
  body: string;
  tail: string;
  /** The command's status as the frame states it: null when it was killed. */
  exit?: number | null;
}

/** Status lines are looked for only this far from the end, so that no pattern scans a whole output. */
const TAIL_CHARACTERS = 4000;

export const unframed = (body: string): Frame => ({ head: '', body, tail: '' });

/** Undefined unless both patterns match. */
export function split(text: string, opening: RegExp, closing: RegExp): Frame | undefined {
  const head = opening.exec(text)?.[0];
  if (head === undefined) return undefined;
  const tail = closing.exec(text.slice(head.length).slice(-TAIL_CHARACTERS))?.[0];
  return tail === undefined ? undefined : { head, body: text.slice(head.length, text.length - tail.length), tail };
}

/** Reads the status from the tail with `pattern`. No match is success. */
export function withStatus(frame: Frame | undefined, pattern: RegExp, killed?: RegExp): Frame | undefined {
  return frame && { ...frame, exit: killed?.test(frame.tail) ? null : Number(pattern.exec(frame.tail)?.[1] ?? 0) };
}
