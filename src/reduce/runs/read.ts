// The first pass over any output that may be a tool's run: terminal codes, lanes, and a role for each line.
import type { Rule } from '../../model/rule.js';
import { foldTerminal } from '../folds/terminal.js';
import type { Line } from '../lines.js';
import type { Job, Span } from '../span.js';
import { labelStepHeaders } from './ci-steps.js';
import { detectRules, labelLines, patternOf } from './labels.js';
import { splitLanes } from './lanes.js';

/** Looking for other tools costs milliseconds, so it is skipped when the planned ones explain nearly every line. */
const MIN_LINES_TO_DETECT = 12;
export const TIMESTAMP = /^\W?(?:\d{4}[-/]\d\d[-/]\d\d|[A-Z][a-z]{2} [ \d]\d)[T ]\d\d:\d\d:\d\d/;

const LOG_LINE =
  /^\W?(?:INFO|DEBUG|TRACE|WARN|ERROR)\b|^\S+ - \S+ \[\d\d\/|^\{.*"(?:level|msg)":|\blevel=\w|^[IWE]\d{4} \d\d:/;

export interface Run {
  rules: Rule[];
  /** The lines that a rule's patterns recognised. */
  recognised: Line[];
  isCiLog: boolean;
}

/** Folds terminal codes and labels every line, by the planned tools and those that show in the rest of the text. */
export function readRun({ lines, parts }: Span, job: Job): Run {
  const planned = [
    ...new Set(parts.flatMap(({ rule, wrapperRules }) => (rule ? [rule, ...wrapperRules] : wrapperRules))),
  ];
  foldTerminal(lines, job, patternOf(planned, 'screen'));
  const isCiLog = splitLanes(lines, job);
  let recognised = labelLines(lines, planned);
  const known = new Set(recognised);
  const unknown = lines.filter((line) => line.state === 'shown' && line.role !== 'blank' && !known.has(line));
  const isExplained = recognised.length > 0 && unknown.length < MIN_LINES_TO_DETECT;
  const rules = [...new Set([...planned, ...(isExplained ? [] : detectRules(unknown, job.settings.rules))])];
  if (rules.length > planned.length) recognised = labelLines(lines, rules);
  if (isCiLog) labelStepHeaders(lines);
  return { rules, recognised, isCiLog };
}

export const isLogLine = ({ body }: Line): boolean => TIMESTAMP.test(body) || LOG_LINE.test(body);

export const looksLikeLog = (lines: readonly Line[]): boolean => lines.filter(isLogLine).length > lines.length * 0.6;
