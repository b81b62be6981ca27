// Reads the rows of a listing.

import { programName } from '../../model/names.js';
import type { Part } from '../../model/part.js';
import { decodes, type Line } from '../lines.js';

export const LONG_ROW =
  /^([-dlcbps][-rwxsStT]{9}[.+@]?) +(\d+) +(\S+) +(\S+) +(\d[\d.,]*[A-Za-z]?) +(\w{3} +\d+ +[\d:]+|\d+ +\S{3,5} +[\d:]+|[\d-]{10} [\d:]+) (.+)$/;

/** What each program puts before a path. From any other, the same characters are the start of a name with a space. */
const LEADS: Record<string, RegExp> = {
  git: /\t(?:[a-z ]+: +)?|[ MADRCU?!]{2} |[AMD]\t| (?:create|delete) mode \d+ | {1,2}/,
  wc: / *\d+ /,
  du: / *\d[\d.]*[KMGT]?\t/,
};
const DIFFSTAT = / +\| +(?:\d+(?: [+-]+)?|Bin .*)/;

export interface PathRow {
  line: Line;
  /** A status or a count. */
  lead: string;
  path: string;
  /** A diffstat's count and bar. */
  trail: string;
}

export type PathRowReader = (line: Line) => PathRow | undefined;

export const isLongRow = ({ body }: Line): boolean => LONG_ROW.test(body);

export function pathRowReader(parts: readonly Part[]): PathRowReader {
  const programs = new Set(parts.map(({ argv }) => programName(argv[0] ?? '')));
  const leads = Object.entries(LEADS).flatMap(([program, { source }]) => (programs.has(program) ? [source] : []));
  const pattern = new RegExp(`^(${[...leads, ''].join('|')})([^\\s|]*[^\\s|:])(${DIFFSTAT.source})?$`);
  return (line) => {
    const match = line.state === 'shown' && line.text === line.body && decodes(line) ? pattern.exec(line.body) : null;
    return match ? { line, lead: match[1] ?? '', path: match[2] ?? '', trail: match[3] ?? '' } : undefined;
  };
}
