// Reads one row of a listing.
import type { Line } from '../../model/line.js';
import type { Part } from '../../model/part.js';

export interface PathRow {
  line: Line;
  /** A file's state, such as `\tmodified: `, or its size. */
  lead: string;
  path: string;
  /** A diffstat's count and bar. */
  trail: string;
  /** Set when the row says how large the file or its change is. */
  size?: number;
}

const MODE = /[-dlcbps][-rwxsStT]{9}[.+@]?/.source;
const DATE = /\w{3} +\d+ +[\d:]+|\d+ +\S{3,5} +[\d:]+|[\d-]{10} [\d:]+(?:\.\d+ [+-]\d{4})?/.source;
const SIZE = /\d[\d.,]*[A-Za-z]?/.source;
/** Its cells are the mode with the links, the owner with the group, the size, the date and the name. */
export const LONG_ROW = new RegExp(`^(${MODE} +\\d+) +(\\S+ +\\S+) +(${SIZE}) +(${DATE}) (.+)$`);
export const TREE_ROW = /^([│| \u00a0]*)([├└]──?|[|`]--) (.+)$/;
export const DIFFSTAT_ROW = /^ (\S.*?) +(\| +(?:(\d+)(?: [+-]+)?|Bin\b.*))$/;

const STATE = /\t(?:[a-z ]+: +)?|[ MADRCTU?!]{2} |[AMDT]\t| (?:create|delete) mode \d+ | {1,2}/.source;
/** What each program puts before a path. From any other, the same characters are the start of a name with a space. */
const LEADS: Record<string, string> = {
  git: STATE,
  hg: '[MARC!?I] ',
  svn: '[ACDIMRX?!~ ][ CM][ L+SKX]{5} ',
  wc: ' *(?:\\d+ +){1,3}',
  du: ` *${SIZE}\\t`,
};
const PLAIN_PATH = /[^\s|]*[^\s|:]/.source;
/** Only past a folder can a space be told from that of a sentence. */
const PATH_WITH_SPACES = /[^\s|:]*\/[^\t|:]*[^\s|:]/.source;
const SIZE_LEAD = /^ *(\d[\d.,]*)([A-Za-z]?)\s/;
const UNITS = 'BKMGTP';

export function pathRowReader(parts: readonly Part[]): (line: Line) => PathRow | undefined {
  const programs = new Set(parts.map(({ words }) => words?.[0]));
  const leads = Object.entries(LEADS).flatMap(([program, lead]) => (programs.has(program) ? [lead] : []));
  const onlyLists = parts.length > 0 && parts.every(({ output }) => output === 'listing');
  const paths = onlyLists ? `${PLAIN_PATH}|${PATH_WITH_SPACES}` : PLAIN_PATH;
  const pattern = new RegExp(`^(${[...leads, ''].join('|')})(${paths})$`);
  return (line) => {
    if (line.text !== line.body) return undefined;
    const stat = diffstatRow(line);
    if (stat) return stat;
    const [, lead = '', path] = pattern.exec(line.body) ?? [];
    return path ? { line, lead: lead.replace(/: +$/, ': '), path, trail: '', size: sizeOf(lead) } : undefined;
  };
}

export function diffstatRow(line: Line): PathRow | undefined {
  const [, path, trail = '', count = 0] = (line.body.includes(' | ') && DIFFSTAT_ROW.exec(line.body)) || [];
  return path ? { line, lead: ' ', path, trail: ` ${trail.replace(/ +/g, ' ')}`, size: Number(count) } : undefined;
}

/** 1536 for `1.5K`. */
export function sizeOf(text: string): number | undefined {
  const [, digits, unit = ''] = SIZE_LEAD.exec(text) ?? [];
  if (digits === undefined) return undefined;
  return Number.parseFloat(digits.replace(',', '.')) * 1024 ** Math.max(0, UNITS.indexOf(unit.toUpperCase()));
}
