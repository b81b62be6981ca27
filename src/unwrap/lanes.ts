// Separates what a task runner or a CI service puts before each line from what the tool printed.
import { groupBy } from '../group-by.js';
import type { Line } from '../model/line.js';
import { bodyOf } from './lines.js';

const HIT_NUMBER = /(?:\d+[:-])?/.source;
const JOB_AND_STEP = /(?:[^\t]*\t[^\t]*\t)?/.source;
const CI_TIME = /\uFEFF?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{7}Z(?: |$)/.source;
/** A line of a CI job's log. A search may have put its number first. */
export const CI_PREFIX = new RegExp(`^(${HIT_NUMBER})(${JOB_AND_STEP})${CI_TIME}`);
/** Off a terminal, a CI service's client spells the escape character out. */
const SPELLED_COLOUR = /\^\[\[[\d;]*m/g;

const NOT_A_LANE = /(?:INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|error|warn|info|debug|success|gw\d+| +[A-Z]+ *|-+)\]/.source;
const LANE_SHAPES = [
  /[\w@][\w@/.-]*[:#][a-z][\w:.-]*:/.source, // "web:test:"
  /(?:[\w@.-]+\/[\w@/.-]+|\.) [a-z][\w:.-]*:/.source, // "packages/web test:"
  `\\[(?!${NOT_A_LANE})[\\w@/:. -]{1,40}\\](?: {3}\\|)?`, // "[web]", but not a log level or a test's status
  /[\w.-]+[-_.]\d+ +\|/.source, // "web-1  |"
  / *[a-z][\w-]*:[a-z][\w-]* \|/.source, // "  web:test |"
  / {2}[\w-]+ –/.source, // "  lint –"
  /#\d+(?: \d+\.\d+)?/.source, // "#8 1.052", a build step and its clock
  'remote:',
];
const LANE = new RegExp(`^(?:${LANE_SHAPES.join('|')})(?: |$)`);
const STEP_CLOCK = /(?<=^#\d+) \d+\.\d+/;

/** Fewer lines than this with one prefix are a coincidence. */
const MIN_LANE_LINES = 3;

/** Moves each line's prefix into its `lane`. A runner's clock is dropped where `dropsTimes`. */
export function peelLanes(lines: readonly Line[], dropsTimes: boolean): Line[] {
  const inner = lines.map((line) => withoutCiPrefix(line, dropsTimes));
  const prefixes = inner.map(({ body }) => LANE.exec(body)?.[0]);
  const counts = groupBy(prefixes, (prefix) => prefix && nameOfLane(prefix));
  // `[union-attr]` on a line of its own is the end of a wrapped message, however often it comes.
  const withText = new Set(prefixes.map((prefix, at) => prefix && prefix !== inner[at]?.body && nameOfLane(prefix)));
  return inner.map((line, at) => {
    const prefix = prefixes[at];
    if (!prefix || !line.text.startsWith(prefix) || !withText.has(nameOfLane(prefix))) return line;
    if ((counts.get(nameOfLane(prefix))?.length ?? 0) < MIN_LANE_LINES) return line;
    const text = line.text.slice(prefix.length);
    const lane = `${line.lane}${nameOfLane(prefix)} `;
    if (!STEP_CLOCK.test(prefix)) return { ...line, lane, text, body: bodyOf(text) };
    if (!dropsTimes) return { ...line, body: bodyOf(text) };
    return { ...line, lane, text, body: bodyOf(text), changed: WITHOUT_TIME };
  });
}

export const WITHOUT_TIME = { mechanism: 'timestamps', lossy: true } as const;

const nameOfLane = (prefix: string): string => prefix.replace(STEP_CLOCK, '').trimEnd();

function withoutCiPrefix(line: Line, dropsTimes: boolean): Line {
  const [prefix, hitNumber = '', lane = ''] = CI_PREFIX.exec(line.text) ?? [];
  if (!prefix) return line;
  const text = line.text.slice(prefix.length).replace(SPELLED_COLOUR, '');
  const body = bodyOf(text);
  if (!dropsTimes) return { ...line, body };
  return { ...line, lane, text: hitNumber + text, body, changed: WITHOUT_TIME };
}

/** The lines of each lane, in order, so that interleaved packages are read apart. */
export const byLane = (lines: readonly Line[]): Line[][] => [...groupBy(lines, ({ lane }) => lane).values()];
