// Which words of a command are known to be harmless.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../attempt.js';
import { BUILTIN_RULES } from '../rules/builtin.generated.js';

export const HIDDEN = '***';

/** Subcommands, scripts and one-dash flags that many programs share. The built-in rules name the rest. */
const COMMON_WORDS = `add all api apply auth bench build check ci clean clone compile compose config count cover
  coverage create debug delete deploy describe dev diff down e2e env exec export fix fmt format generate get head help
  iname info init inspect install integration json lint list log login logout logs ls main maxdepth migrate mindepth name
  nice npx path plan print prune ps publish pull push race release remove restart run search serve set short show start
  status stop sudo sync tags tail test tests time timeout type typecheck unit up update upgrade upload verify version
  watch xargs HEAD`;

/** Letters that are written as words are: `--no-cache`, `--noEmit`. A random token that starts with `--` is not. */
const LONG_FLAG = /^--[a-z][a-z\d]{0,19}(?:(?:[-.]|[A-Z](?=[a-z]{2}))[a-z\d]{1,16}){0,6}$/;
/** Up to three letters, as in `-xzf`. In a longer word the rest may be a value: `-phunter2`. */
const SHORT_FLAGS = /^(?:-[A-Za-z]{1,3}|--?)$/;
/** Too few digits for a PIN. */
const SMALL_NUMBER = /^[-+]?\d{1,3}$/;
const VARIABLE = /^\$(?:[A-Z_]{1,40}|\{[A-Z_]{1,40}\})$/;
/** The value must not start with `=`, or the padded token `JBSWY3DP==` would pass for a name. */
const ASSIGNMENT = /^([A-Z_][A-Z\d_]{0,39})=[^=]/;
const PROGRAM = /^(?:[\w.@~+-]*\/)*[\w.+[:-]{1,32}$/;

const PATH_CHARACTERS = /^[\w./@~+*-]+$/;
const RELATIVE_PATH = /^(?:\.\.?|~)(?:\/|$)/;
const FILE_TYPES = 'py|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|c|cc|cpp|h|php|sh|sql|md|txt|log|json|ya?ml|toml|xml|html|css';
const SOURCE_FILE = new RegExp(`\\.(?:${FILE_TYPES})$`);
/** A test's name or a line's number after its file: `a.py::TestA::test_b`, `a_spec.rb:12`. */
const PLACE_IN_FILE = /(?:(?:::\w+)+|:\d+)$/;
const MAX_PATH = 300;

let knownWords: Set<string> | undefined;

function isKnownWord(word: string): boolean {
  knownWords ??= new Set([
    ...COMMON_WORDS.split(/\s+/),
    ...BUILTIN_RULES.flatMap(({ commands }) => commands.flat()).flatMap((choices) =>
      choices.replaceAll('*', '').split('|'),
    ),
  ]);
  return knownWords.has(word) && word !== '';
}

export const safeProgram = (word: string): string =>
  (word.length <= MAX_PATH && PROGRAM.test(word)) || VARIABLE.test(word) ? word : HIDDEN;

export function safeArgument(word: string, cwd?: string): string {
  if (word.startsWith('-')) return safeFlag(word, cwd);
  const assigned = ASSIGNMENT.exec(word)?.[1];
  return assigned ? `${assigned}=${HIDDEN}` : safeValue(word, cwd);
}

function safeFlag(word: string, cwd?: string): string {
  const [name = ''] = word.split('=', 1);
  const isName =
    LONG_FLAG.test(name) || SHORT_FLAGS.test(name) || SMALL_NUMBER.test(name) || isKnownWord(name.slice(1));
  if (!isName) return `${word.slice(0, /^-[-A-Za-z]/.test(word) ? 2 : 1)}${HIDDEN}`;
  return name === word ? word : `${name}=${safeValue(word.slice(name.length + 1), cwd)}`;
}

function safeValue(word: string, cwd?: string): string {
  if (word.length > MAX_PATH) return HIDDEN;
  // A script's name may have parts: `test:unit`.
  const isKnown = word.split(':').every(isKnownWord) || SMALL_NUMBER.test(word) || VARIABLE.test(word);
  return isKnown || isPath(word.replace(PLACE_IN_FILE, ''), cwd) ? word : HIDDEN;
}

/** A slash alone proves nothing: `scott/tiger` is a login, and base64 has slashes too. */
function isPath(word: string, cwd?: string): boolean {
  if (!PATH_CHARACTERS.test(word)) return false;
  if (RELATIVE_PATH.test(word) || (SOURCE_FILE.test(word) && !word.includes('@'))) return true;
  return cwd !== undefined && attempt(() => existsSync(resolve(cwd, word))) === true;
}
