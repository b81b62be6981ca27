// Tells progress that a terminal would have drawn over from rows of data that merely end in a carriage return.

const BACK_TO_MARGIN = /\r|\x1b\[2K|\x1b\[[01]?G/;
/** Only a program that means to draw over its line erases it, or returns to the margin before it has printed. */
const MEANS_TO_REDRAW = /^\r|\x1b\[[012]?K|\x1b\[[01]?G/;
const BAR_OR_SPINNER = /[\u2800-\u28ff█░▒▓━]|\[[=#]*>? *\]|[=#]{4}|^\s*[-\\|/]\s*$/;
const RATE = /\d ?(?:[kKMG]i?B|it)\/s|\ds\/it|\bETA\b|--:--:--|\bspeed= ?\d/;
/** `45%` or `12/40`, but not the date `1/2/2027`. */
const SHARE_DONE = /(?<![\d.])(\d+(?:\.\d+)?) ?%|(?<![\d/])(\d+)\/\d+(?![\d/])/;
const FIELD_SEPARATOR = /\t|\S[,;|]\S.*[,;|]|[^\s\d][,;|]\S|\d[,;|][^\s\d]/;
/** A number with its unit. A digit that follows a letter is part of a name, as in `shard7`. */
const QUANTITY = /(?<![\p{L}\d_])\d[\d.,:]* ?(?:[kKMG]i?B?|B|it|ms|[smh])?(?!\p{L})/gu;
const HASH = /\b[\da-f]{32,}\b/g;
const DECORATION = /[^\p{L}\d]+/gu;

/** What a state says apart from its counters and bars. States that say the same are one message. */
const messageOf = (state: string): string => state.replace(HASH, '').replace(QUANTITY, '').replace(DECORATION, '');

function shareDone(state: string): number {
  const [, percent, count] = SHARE_DONE.exec(state) ?? [];
  return Number(percent ?? count);
}

/** Whether `later` is a newer reading of the gauge that `earlier` showed. Both have the same message. */
function supersedes(later: string, earlier: string, meansToRedraw: boolean): boolean {
  if (BAR_OR_SPINNER.test(earlier) || RATE.test(earlier)) return true;
  if (FIELD_SEPARATOR.test(earlier)) return false;
  return meansToRedraw || shareDone(later) >= shareDone(earlier);
}

/** The states that a line went through, as `plain` writes them, without those that a later one supersedes. */
export function lastStates(line: string, plain: (drawn: string) => string): string[] {
  const states = line.split(BACK_TO_MARGIN).map(plain);
  const written = states.filter((state) => state.trim() !== '');
  if (written.length <= 1) return [written[0] ?? states[0] ?? ''];

  const meansToRedraw = MEANS_TO_REDRAW.test(line);
  const messages = written.map(messageOf);
  const latest = new Map<string, string>();
  // One step that is no progress, such as 45% and then 30%, shows that all the rows of that message are data.
  const rowsOfData = new Set<string>();
  for (const [at, state] of written.entries()) {
    const message = messages[at] as string;
    const earlier = latest.get(message);
    if (earlier !== undefined && !supersedes(state, earlier, meansToRedraw)) rowsOfData.add(message);
    latest.set(message, state);
  }
  const lastAt = new Map(messages.map((message, at) => [message, at]));
  return written
    .filter((_, at) => rowsOfData.has(messages[at] as string) || lastAt.get(messages[at] as string) === at)
    .map((state) => state.trimEnd());
}

const CLEAR_SCREEN = /\x1b\[(?:[01];[01])?H|\x1b\[2J|\x1bc/;
const CURSOR_UP = /\x1b\[(\d*)[AF]/g;

/**
 * The indexes of the raw lines that the cursor went back over, and whose message a later line has too.
 * `texts` holds what each line says. `startsScreen` is for a watch command that prints no cursor codes.
 */
export function overdrawnLines(
  raw: readonly string[],
  texts: readonly string[],
  startsScreen?: (text: string) => boolean,
): Set<number> {
  const erased = erasedLines(raw, (at) => startsScreen?.(texts[at] as string) ?? false);
  const saidLater = new Set<string>(['']);
  for (let at = raw.length - 1; at >= 0 && erased.size > 0; at--) {
    const text = texts[at] as string;
    // Two errors that differ in a number are two errors.
    const message = /error|fail/i.test(text) ? text : messageOf(text);
    if (!saidLater.has(message)) erased.delete(at);
    saidLater.add(message);
  }
  return erased;
}

function erasedLines(raw: readonly string[], startsScreen: (at: number) => boolean): Set<number> {
  const erased = new Set<number>();
  const onScreen: number[] = [];
  let screenTop: number | undefined;
  for (const [at, line] of raw.entries()) {
    const hasCodes = line.includes('\x1b');
    let rows = 0;
    if (startsScreen(at) || (hasCodes && CLEAR_SCREEN.test(line))) {
      screenTop = Math.min(screenTop ?? onScreen.length, onScreen.length);
      rows = onScreen.length - screenTop;
    } else if (hasCodes) {
      for (const [, count] of line.matchAll(CURSOR_UP)) rows += Number(count || 1);
    }
    if (rows > 0) for (const gone of onScreen.splice(Math.max(0, onScreen.length - rows))) erased.add(gone);
    onScreen.push(at);
  }
  return erased;
}
