// Sets the start-up variables in Codex's config.toml, which gives them to the shells that Codex starts and to no other.
import { join } from 'node:path';
import { addMember, type Member, membersOf, nameOf, removeMember, renameMember, stringOf } from '../setup/toml-text.js';
import { isOwnValue, OWN_PREFIX, STARTUP_VARIABLES, type StartupVariables } from '../startup/files.js';
import { codex } from './host.js';

export const configPath = (env: NodeJS.ProcessEnv): string => join(codex.folder(env), 'config.toml');

const TABLE = ['shell_environment_policy', 'set'];

/**
 * In the sandbox a first-level bash cannot inspect its input, takes itself for a remote login, and reads ~/.bashrc
 * in place of BASH_ENV.
 */
const SHELL_LEVEL = { name: 'SHLVL', value: '1' };

const find = (text: string, name: string): Member | undefined =>
  membersOf(text, TABLE).find((member) => nameOf(member) === name);

const settingOf = (text: string, name: string): string | undefined => {
  const member = find(text, name);
  return member && stringOf(member);
};

const isOwn = (member?: Member): member is Member => member !== undefined && isOwnValue(stringOf(member));

/** The values that the user gave these variables in this file. */
export function usersVariables(text: string): Partial<StartupVariables> {
  const theirs = withoutVariables(text);
  const entries = STARTUP_VARIABLES.map((name) => [name, settingOf(theirs, name)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A value of the user's stays where it is, under the name that the start-up file looks for. */
export function withVariables(text: string, variables: StartupVariables): string {
  const isSet = STARTUP_VARIABLES.every((name) => settingOf(text, name) === variables[name]);
  if (isSet && find(text, SHELL_LEVEL.name)) return text;
  let result = withoutVariables(text);
  for (const name of STARTUP_VARIABLES) {
    const theirs = find(result, name);
    if (theirs) result = renameMember(result, theirs, OWN_PREFIX + name);
  }
  result = addMember(result, TABLE, 'BASH_ENV', variables.BASH_ENV);
  // Its place between the other two is what marks it as rclm's.
  if (!find(result, SHELL_LEVEL.name)) result = addMember(result, TABLE, SHELL_LEVEL.name, SHELL_LEVEL.value);
  return addMember(result, TABLE, 'ZDOTDIR', variables.ZDOTDIR);
}

export function withoutVariables(text: string): string {
  const members = membersOf(text, TABLE);
  const levelAt = members.findIndex((member) => nameOf(member) === SHELL_LEVEL.name);
  const isOwnLevel = isOwn(members[levelAt - 1]) && isOwn(members[levelAt + 1]);
  let result = isOwnLevel ? removeMember(text, members[levelAt] as Member) : text;
  for (const name of STARTUP_VARIABLES) {
    const ours = find(result, name);
    if (isOwn(ours)) result = removeMember(result, ours);
    const theirs = find(result, OWN_PREFIX + name);
    if (theirs && !find(result, name)) result = renameMember(result, theirs, name);
  }
  return result;
}
