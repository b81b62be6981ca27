// A log's entries, and the level that each has, as a word or as a number.
import type { Line } from '../../model/line.js';
import { ERROR_WORD, FAILURE, WARNING } from '../signals.js';

export type Level = 'error' | 'warning' | 'other';

const DATE = /\d{4}[-/]\d\d[-/]\d\d|(?:[A-Z][a-z]{2} )?[A-Z][a-z]{2} [ \d]\d|\d\d? [A-Z][a-z]{2} \d{4}/;
const ENTRY_STARTS = [
  `^(?:\\d+:[A-Z] )?\\W?(?:(?:${DATE.source})[T ])?\\d\\d:\\d\\d:\\d\\d`, // a time, perhaps after a process id
  /^\W?(?:INFO|DEBUG|TRACE|WARN(?:ING)?|ERROR|FATAL)\b/.source,
  /^\S+ - \S+ \[\d\d\//.source, // a web server's access log
  /^[IWEF]\d{4} \d\d:/.source, // glog
  /^\[ *\d+\.\d{6}\] /.source, // the kernel's clock
  /^\{.*"(?:level|lvl|levelname|severity|log\.level|@l|msg)":/.source,
  /^(?:\w+=(?:"[^"]*"|\S*) ){0,3}(?:level|lvl)=\w/.source,
];
const ENTRY_START = new RegExp(ENTRY_STARTS.join('|'));

const LEVEL_FIELD = /\b(level|lvl|levelname|levelno|severity|PRIORITY|@l|"s)"? ?[=:] ?"?(\w+)/i;
const LEVEL_WORD =
  /\b(?:TRACE|DEBUG|INFO|NOTICE|LOG|WARN(?:ING)?|ERROR|FATAL|PANIC|CRITICAL|SEVERE)\b|^[IWEF](?=\d{4} )/;
const ERROR_NAME = /^(?:err|fatal|panic|crit|emerg|alert|severe|dpanic|[EF]$)/i;
const WARNING_NAME = /^w(?:arn|$)/i;
/** "Error", "failure" and "exception" in Chinese, Japanese and Korean. */
const TROUBLE_IN_OTHER_SCRIPTS = /错误|錯誤|失败|失敗|异常|異常|エラー|例外|오류|실패/;

export const isLogText = (text: string): boolean => ENTRY_START.test(text);

/** Each entry is a line with a time or a level and the lines below it, or a line at the margin that has neither. */
export function entriesOf(lines: readonly Line[]): Line[][] {
  const entries: Line[][] = [];
  let isOpen = false;
  for (const line of lines) {
    const starts = isLogText(line.body);
    const entry = entries.at(-1);
    const goesOn = !starts && (isOpen || !/^\S/.test(line.body));
    if (entry && goesOn && entry[0]?.lane === line.lane) entry.push(line);
    else {
      entries.push([line]);
      isOpen = starts;
    }
  }
  return entries;
}

export function levelOf(text: string): Level {
  const [, field = '', value = LEVEL_WORD.exec(text)?.[0]] = LEVEL_FIELD.exec(text) ?? [];
  const level =
    value === undefined ? 'other' : /^\d+$/.test(value) ? numberedLevel(field, Number(value)) : namedLevel(value);
  if (level !== 'other') return level;
  if (FAILURE.test(text) || TROUBLE_IN_OTHER_SCRIPTS.test(text)) return 'error';
  return WARNING.test(text) || ERROR_WORD.test(text) ? 'warning' : 'other';
}

function namedLevel(name: string): Level {
  if (ERROR_NAME.test(name)) return 'error';
  return WARNING_NAME.test(name) ? 'warning' : 'other';
}

/** Syslog counts down from 7, Python up to 50, pino and Bunyan up to 60, and Monolog up to 600. */
function numberedLevel(field: string, level: number): Level {
  if (level < 10) return level <= 3 ? 'error' : level === 4 ? 'warning' : 'other';
  const [warning, error] = level >= 100 ? [300, 400] : field === 'levelno' ? [30, 40] : [40, 50];
  if (level >= error) return 'error';
  return level >= warning ? 'warning' : 'other';
}
