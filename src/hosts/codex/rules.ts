// Codex's rules are Starlark programs. Only literal patterns can be read without running them.
import { join } from 'node:path';
import { programName } from '../../model/names.js';
import { parseToml } from '../setup/toml-text.js';
import { fields, records, stringsIn } from '../transcripts/json.js';
import { upwardFrom } from '../upward.js';
import type { WrapScope } from '../wrap/guard.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { filesIn, parseExisting } from '../wrap/rule-files.js';
import { codex } from './host.js';

/** Each word of a command's start, or the choices for it. */
type Pattern = (string | string[])[];

const SYSTEM_FOLDER = '/etc/codex';
const TOKEN = /#.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\S/g;

/** A project's rules hold for all of its session, also for a call that works in another folder. */
export function codexPermissions({ env, cwd = '.' }: Place, scope: WrapScope, sessionFolder = cwd): Permissions {
  const projects = new Set([cwd, sessionFolder].flatMap(upwardFrom));
  const folders = [codex.folder(env), SYSTEM_FOLDER, ...[...projects].map((folder) => join(folder, '.codex'))];
  const ruleFiles = folders.flatMap((folder) => filesIn(join(folder, 'rules'), '.rules'));
  const required = parseExisting([join(SYSTEM_FOLDER, 'requirements.toml')], readRequiredPatterns);
  const patterns = [...parseExisting(ruleFiles, readPatterns), ...required].flat();
  // Under this policy Codex asks about everything but a built-in list of commands that only look.
  const configs = folders.map((folder) => join(folder, 'config.toml'));
  const asksUnlessSafe = parseExisting(configs, (text) => stringsIn(parseToml(text)).split('\n'))
    .flat()
    .includes('untrusted');
  return {
    scope: asksUnlessSafe ? 'tools' : scope,
    couldMatch: (argv) => patterns.some((pattern) => matches(pattern, argv)),
  };
}

function matches(pattern: Pattern, argv: readonly string[]): boolean {
  return pattern.every((choices, at) => {
    const same = at === 0 ? programName : String;
    return [choices].flat().some((choice) => same(choice) === same(argv[at] ?? ''));
  });
}

/** An administrator's rules, by their first word alone. One in a form that is not known matches every command. */
function readRequiredPatterns(text: string): Pattern[] {
  return records(fields(parseToml(text).rules).prefix_rules).map(({ pattern }) => {
    const programs = stringsIn(records(pattern)[0]);
    return programs === '' ? [] : [programs.split('\n')];
  });
}

/** Throws for a rule whose pattern is computed. */
function readPatterns(program: string): Pattern[] {
  const tokens = (program.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  const patterns = tokens.flatMap((token, at) =>
    token === 'pattern' && tokens[at + 1] === '=' ? [readList(tokens, at + 2)] : [],
  );
  if (patterns.length !== tokens.filter((token) => token === 'prefix_rule').length)
    throw new Error('a rule has no `pattern = […]`');
  return patterns;
}

function readList(tokens: readonly string[], start: number): Pattern {
  let json = '';
  let depth = 0;
  let at = start;
  do {
    const token = tokens[at++] ?? '';
    depth += Number(token === '[') - Number(token === ']');
    if (token !== ',' || tokens[at] !== ']') json += token.startsWith("'") ? `"${token.slice(1, -1)}"` : token;
  } while (depth > 0 && at < tokens.length);
  if (!/^[,)]$/.test(tokens[at] ?? '')) throw new Error('a pattern is not a plain list');
  return JSON.parse(json);
}
