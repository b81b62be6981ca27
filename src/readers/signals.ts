// What trouble looks like in any tool's output.

/** One pattern from alternatives, so that each can have a line and a comment of its own. */
export const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

/** A line that reports an error, and can hardly be anything else. */
export const FAILURE = anyOf(
  /\b(?:[Ee]rror|[Ff]atal|panic)(?:\[\w+\]| [A-Z]+\d+)?:(?: |$)|\berror [A-Z]+\d/,
  /(?:Error|Exception|Failure)(?: \[\w+\])?(?:: |:?$)/,
  /\b(?:FAIL(?:ED|URE)?|ERROR|FATAL|PANIC|CRITICAL)\b|\bERR[!_ ]/,
  /^\s*(?:[✗✘✖✕×❌]|Traceback \()|panicked at|\*\*\* \[/,
  // A log's levels, and a server's 5xx replies.
  /\[(?:error|crit|emerg|alert)\]|(?:level|severity)"?[=:] ?"?(?:error|fatal)|^[EF]\d{4} /,
  /HTTP\/[\d.]+" 5\d\d |\bstatus"?[=:] ?5\d\d\b/,
  // The system's own words.
  /Segmentation fault|command not found|No such file or directory|Permission denied/,
  /undefined reference to|Assertion .* failed|[Oo]ut of memory|OOM/,
);

export const WARNING = anyOf(
  /\b[Ww]arning(?:\[\w+\]| [A-Z]+\d+)?:|\w+Warning:|\bWARN(?:ING)?\b|^\s*⚠/,
  /\[warn(?:ing)?\]|(?:level|severity)"?[=:] ?"?warn/,
);

/** A line that speaks of an error, perhaps only in passing. */
export const ERROR_WORD =
  /\b(?:errors?|fail(?:s|ed|ing|ure)?|fatal|panic(?:ked)?|exception)\b|\w(?:Error|Exception)\b/i;

export const TROUBLE_WORD =
  /\b(?:cannot|can't|could not|couldn't|unable|denied|refused|rejected|not found|missing|invalid|unexpected|mismatch|conflict|timed out|timeout|killed|aborted|unhealthy|crash\w*|exit(?:(?:ed|ing) with)? (?:code|status):? [1-9]\d*)/i;

export const SUCCESS_WORD = /\b(?<!to |not )(?:pass(?:ed)?|ok)\b|[✓✔]/i;

const FILE_PATH = /(?<![\w./\\@~+-])(?:[A-Z]:)?[\w./\\@~+-]*\.[A-Za-z]\w*/.source;
const LINE_AND_COLUMN = /:\d+(?::\d+)?|\(\d+(?:,\d+)?\)|:\[\d+,\d+\]|"?,? line \d+/.source;
/** A place in a file: `a.py:12`, `a.ts(3,4)`, `A.java:[3,4]`, `"a.py", line 3`. The file is the first group. */
export const LOCATION = new RegExp(`(${FILE_PATH})(?:${LINE_AND_COLUMN})`);
