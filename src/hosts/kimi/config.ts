// Adds and removes rclm's `[[hooks]]` tables in Kimi Code's config.toml, touching no other byte.
import { isDeepStrictEqual } from 'node:util';
import { type AST, getStaticTOMLValue } from 'toml-eslint-parser';
import { isOwnCommand } from '../setup/entries.js';
import { headersOf, parseToml, topOf } from '../setup/toml-text.js';
import { kimi } from './host.js';

export type HookTable = Record<string, string | number>;

export function withHooks(text: string, wanted: readonly HookTable[]): string {
  if (isDeepStrictEqual(ownTables(text).map(valuesOf), wanted)) return text;
  const rest = withoutHooks(text);
  if (parseToml(rest).hooks !== undefined && hookTables(rest).length === 0)
    throw new Error('"hooks" is not written as [[hooks]] tables; write it so, or remove the line if it is empty');
  const eol = rest.includes('\r\n') ? '\r\n' : '\n';
  return wanted.reduce((before, hook) => {
    const pairs = Object.entries(hook).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
    return before + ['', '[[hooks]]', ...pairs].join(eol) + (endsLine(before) ? eol : '');
  }, rest);
}

/** Undoes `withHooks`. The host may have written the file anew since, so a table is known by its command. */
export function withoutHooks(text: string): string {
  return ownTables(text).reduceRight((current, { range: [start, end] }) => {
    const before = current.slice(0, start).replace(/\r?\n$/, '');
    const after = current.slice(end);
    return before + (endsLine(before) ? after.replace(/^\r?\n/, '') : after);
  }, text);
}

const endsLine = (text: string): boolean => text === '' || text.endsWith('\n');

const hookTables = (text: string): AST.TOMLTable[] =>
  headersOf(topOf(text)).filter(({ kind, resolvedKey }) => kind === 'array' && resolvedKey[0] === 'hooks');

const ownTables = (text: string): AST.TOMLTable[] =>
  hookTables(text).filter((table) => isOwnCommand(valuesOf(table).command, kimi.name));

function valuesOf({ body }: AST.TOMLTable): Record<string, unknown> {
  return Object.fromEntries(
    body.map(({ key, value }) => [getStaticTOMLValue(key).join('.'), getStaticTOMLValue(value)]),
  );
}
