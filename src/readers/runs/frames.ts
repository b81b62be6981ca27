// Finds the frames of stack traces, and tells the project's from a library's.
import type { Line } from '../../model/line.js';
import { anyOf } from '../signals.js';

export interface Frame {
  lines: readonly Line[];
  /** The line that names the file. */
  located: Line;
  /** The lines that say which function it is and what it was doing: all of them, unless a whole function is quoted. */
  key: readonly Line[];
  inLibrary: boolean;
  /** Python prints the innermost frame last. The others print it first. */
  growsDown: boolean;
}

/** Python names the file, and quotes the source below it. */
const SOURCE_BELOW = /^[\s|]*File ".+", line \d+(?!\d|, characters)|^(?:<frozen [^>]+>|\S+\.py):\d+: in \S/;
/** pytest quotes the whole function, points at one line with `>`, and names the file last. */
const SOURCE_ABOVE = /^\S+\.py:\d+:(?: \w+)?$/;
const ONE_LINE = anyOf(
  /^\s+at .*(?:\)|:\d+|:line \d+)(?: \{| ~?\[.*\])?$/, // JavaScript, the JVM and .NET
  /^\s*(?:from |# )?\S+:\d+:in /, // Ruby
  /^\s+❯ .*:\d+:\d+$|^\s+(?:async |new )?\S+ \(\S+:\d+:\d+\)$/, // JavaScript, as test runners write it
  /^\s+(?:\(\w+ [\w.-]+\) )?\S+\.(?:exs?|erl):\d+: \S+$/, // Elixir
  /^\s*#\d+ +(?:0x\w+ in \S|\S.* \(\S+:\d+:\d+\)$)|^\s+\S+\.dart \d+:\d+ {2}/, // C's sanitizers, and Dart
);
/** Go and Rust name the function, then its file on the next line. */
const FILE_BELOW = /^\s+\S+\.(?:go|s):\d+(?: \+0x\w+)?(?: fp=.*)?$|^\s{8,}at \S+\.\w+:\d+(?::\d+)?$/;
const FUNCTION_ABOVE = /^\s*(?:created by \S.*|\S+\(.*\))$|^\s+\d+: +\S/;
const RUST_FUNCTION = /^\s+\d+: +(?:0x\w+ - |\S*(?:::|_))/;
/** One quick test before all of those, since nearly every line is no frame. */
const MAY_BE_FRAME = /^\s+(?:at |\d+: )|File "|:\d|^\s*#\d/;

const JVM_LIBRARIES = [
  'javax?|jakarta|jdk|sun|kotlinx?|scala|System|Microsoft|Xunit|NUnit|worker',
  'com\\.(?:sun|google\\.common|fasterxml)|io\\.(?:netty|grpc)',
  'org\\.(?:junit|opentest4j|testng|assertj|mockito|scalatest|springframework|gradle|hibernate|eclipse)',
  'org\\.apache\\.(?:maven|catalina|coyote|tomcat)',
].join('|');
/** Where installed code lives. */
export const LIBRARY_PATH = anyOf(
  /(?:site|dist)-packages|\/lib\/python[\d.]+\/|<frozen |node_modules[/\\]/,
  /\/rustc\/|\.cargo\/registry|\/go\/src\/|\/pkg\/mod\/|_testmain\.go|\/gems\/|\/lib\/ruby\/|\/vendor\/|\/usr\/include\//,
);
const LIBRARY_FRAME = anyOf(
  LIBRARY_PATH,
  /\(?node:|\((?:native|<anonymous>|index \d+)[:)]/,
  new RegExp(`^\\s+at (?:\\w+\\.\\w+/|app//)?(?:${JVM_LIBRARIES})\\.`),
  /^\s+\d+: +(?:0x\w+ - )?(?:<?&?(?:std|core|alloc|test|tokio)(?:\[\w+\])?::|_|<unknown>)/,
  /^\s+\((?:elixir|ex_unit|stdlib|kernel) |\bdart:\w|package:(?:flutter|test|matcher)\w*\//,
);

/** A quoted function is looked for no further above the line that names its file. */
const MAX_QUOTED_LINES = 300;
const POINTED_AT = /^>/;
const CARETS = /^\s*[~^]+$/;
/** What pytest prints between a frame's source and its file. */
const RAISED = /^E(?: |$)/;
const ENDS_A_QUOTE = /^(?:_+ |[-=]{3})|^(?:During handling|The above exception)/;

export function findFrames(lines: readonly Line[]): Frame[] {
  const frames: Frame[] = [];
  let free = 0;
  for (let at = 0; at < lines.length; at++) {
    if (!MAY_BE_FRAME.test((lines[at] as Line).body)) continue;
    const frame = frameAt(lines, at, free);
    if (!frame) continue;
    frames.push(frame);
    while (lines[at] !== frame.lines.at(-1)) at++;
    free = at + 1;
  }
  return frames;
}

/** `free` is the first line that no earlier frame holds. */
function frameAt(lines: readonly Line[], at: number, free: number): Frame | undefined {
  const line = lines[at] as Line;
  const [above, below] = [at > free ? lines[at - 1] : undefined, lines[at + 1]];
  if (SOURCE_BELOW.test(line.body)) return frameOf(withSourceBelow(lines, at), line, true);
  if (SOURCE_ABOVE.test(line.body))
    return withSourceAbove(lines.slice(Math.max(free, at - MAX_QUOTED_LINES), at), line);
  if (above && FILE_BELOW.test(line.body) && FUNCTION_ABOVE.test(above.body))
    return frameOf([above, line], line, false);
  if (ONE_LINE.test(line.body)) return frameOf([line], line, false);
  if (!RUST_FUNCTION.test(line.body)) return undefined;
  return below && FILE_BELOW.test(below.body) ? frameOf([line, below], below, false) : frameOf([line], line, false);
}

function frameOf(lines: readonly Line[], located: Line, growsDown: boolean, key = lines): Frame {
  const isGlue = lines[0]?.body.endsWith('::{{closure}}') ?? false;
  return { lines, located, key, growsDown, inLibrary: isGlue || LIBRARY_FRAME.test(located.body) };
}

function withSourceBelow(lines: readonly Line[], at: number): Line[] {
  const depthOf = (line?: Line): number => line?.body.search(/[^\s|]/) ?? -1;
  const depth = depthOf(lines[at]);
  let end = at + 1;
  while (depthOf(lines[end]) > depth && !SOURCE_BELOW.test((lines[end] as Line).body)) end++;
  return lines.slice(at, end);
}

function withSourceAbove(before: readonly Line[], located: Line): Frame | undefined {
  const above = before.slice(before.findLastIndex(({ body }) => ENDS_A_QUOTE.test(body)) + 1);
  const pointed = above.findLastIndex(({ body }) => POINTED_AT.test(body));
  if (pointed < 0) return frameOf([located], located, true);
  const culprit = above.slice(pointed, pointed + (CARETS.test(above[pointed + 1]?.body ?? '') ? 2 : 1));
  const quoted = above.filter(({ body }) => !RAISED.test(body));
  return frameOf([...quoted, located], located, true, [...culprit, located]);
}

/** The frames that say most about one trace, innermost first: where the project's code ends, and where it began. */
export function keyFrames(trace: readonly Frame[]): Frame[] {
  const fromInside = trace[0]?.growsDown ? trace.toReversed() : trace;
  const own = fromInside.filter(({ inLibrary }) => !inLibrary);
  if (own.length === 0) return fromInside.slice(0, 1);
  return [...new Set([own[0] as Frame, own.at(-1) as Frame])];
}

/** Of one trace, the frames that say nothing about the project. A trace of only those folds to its end. */
export function idleFrames(trace: readonly Frame[]): Frame[] {
  const [innermost] = trace[0]?.growsDown ? trace.slice(-1) : trace;
  const keepsInnermost =
    trace.every(({ inLibrary }) => inLibrary) || (innermost?.growsDown && innermost.lines.length < 4);
  return trace.filter((frame) => frame.inLibrary && !(keepsInnermost && frame === innermost));
}
