// Jenkins, GitLab, TeamCity and process managers put the time before each line. A test run is read from what follows it.

import type { Line } from '../../model/line.js';
import { peelLanes, WITHOUT_TIME } from '../../unwrap/lanes.js';
import { bodyOf } from '../../unwrap/lines.js';
import { looksPassed } from './roles.js';

const TIME = /(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:\.\d+)?Z?/.source;
/** GitLab numbers the stream too: `01O`. */
const CLOCK = new RegExp(`^(?:\\[${TIME}\\]:?|${TIME}(?: \\d\\d[OE])?)(?:[ +]|$)`);
const TIMED_SHARE = 0.8;
const MIN_PASSES = 15;
/** A server's log may often say "ok" too, but it counts no tests. */
const COUNT_OF_TESTS = /\s\d+ (?:tests?|specs?|examples?|passed|passing)\b|\b(?:[Pp]assed:|tests) \d/;

/** The lines without their times, if they are a test run. In any other log the times are part of what it says. */
export function timedRun(lines: readonly Line[]): Line[] | undefined {
  const timed = lines.filter(({ text }) => CLOCK.test(text));
  if (timed.length < lines.length * TIMED_SHARE || !timed.some(({ body }) => COUNT_OF_TESTS.test(body)))
    return undefined;
  const inner = peelLanes(lines.map(withoutClock), true);
  return inner.filter(looksPassed).length >= MIN_PASSES ? inner : undefined;
}

function withoutClock(line: Line): Line {
  const text = line.text.replace(CLOCK, '');
  return text === line.text ? line : { ...line, text, body: bodyOf(text), changed: WITHOUT_TIME };
}
