// `go test -json` wraps each line of a test run in an event. The run is read from the lines inside.
import type { Line } from '../../model/line.js';
import { bodyOf } from '../../unwrap/lines.js';

const EVENT = /^\{"(?:Time":"[^"]+","|ImportPath":"[^"]+",")?Action":"[a-z-]+"/;
const WITHOUT_EVENT = { mechanism: 'boilerplate', lossy: true } as const;

export const isEvent = ({ body }: Line): boolean => EVENT.test(body);

/** An event with no output, such as the start of a test, says nothing that the lines of output do not. */
export function withoutEvent(line: Line): Line {
  if (!isEvent(line)) return line;
  try {
    const { Output: output = '' } = JSON.parse(line.text);
    const text = output.replace(/\n$/, '');
    return { ...line, text, body: bodyOf(text), changed: WITHOUT_EVENT };
  } catch {
    // The host or the agent cut this event short.
    return line;
  }
}
