import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { writableStateFolder } from '../../archive/private-files.js';
import { counted } from '../../deliver/marks.js';
import { stateFolder } from '../../folders.js';
import { groupBy } from '../../group-by.js';
import { loadConfiguration } from '../../settings/load.js';
import { recordedFaults } from '../../stats/faults.js';
import { HOSTS } from '../all.js';
import { HOSTS_FOLDER, lastCall } from '../last-call.js';
import { planInstall, planUninstall, withStandingRule } from '../setup/changes.js';
import type { Problem, Target } from '../setup/host-setup.js';
import { isIdle, unreadableRules } from '../setup/install.js';
import { isLauncherCurrent, launcherPath } from '../setup/launcher.js';
import { installedTargets, installWords, targetFor } from '../setup/target.js';
import { shellWord } from '../shell-word.js';
import { otherProgram, otherReducers } from './rivals.js';
import { passesSample } from './samples.js';

export interface Finding {
  subject: string;
  /** What holds, when there is no problem. */
  state: string;
  /** True either way. */
  remark?: string;
  problems: Problem[];
}

export async function examine(env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const targets = await installedTargets(env);
  const others = HOSTS.filter((host) => !targets.some((target) => target.host === host && !target.project));
  const uninstalled = await Promise.all(others.map((host) => targetFor(host, env)));
  const hosts = [...targets.map((target) => examineHost(target, targets)), ...uninstalled.flatMap(leftovers)];
  const none = { subject: 'Hosts', state: 'rclm is installed in none; rclm install lists them', problems: [] };
  const rival = otherProgram(env);
  return [
    ...(hosts.length > 0 ? hosts : [none]),
    ...examinePrefix(),
    examineArchive(env),
    examineSettings(env),
    examineReaders(env),
    { subject: 'PATH', state: 'no other program named rclm comes first', problems: rival ? [rival] : [] },
  ];
}

function examineReaders(env: NodeJS.ProcessEnv): Finding {
  const problems = [...groupBy(recordedFaults(env), (sentence) => sentence)].map(([sentence, { length }]) => ({
    what: `${sentence} (${counted(length, 'time')}). The agent got that output whole`,
    fix: "report it as a bug, with the command's output if you can share it",
  }));
  return { subject: 'Readers', state: 'none has thrown an error lately', problems };
}

function examineHost(target: Target, all: readonly Target[]): Finding {
  const { host, project, env } = target;
  const subject = `${host.title}${project ? ` in ${project}` : ''}`;
  if (project && !existsSync(project)) return { subject, state: 'the project is gone', problems: [] };
  // The user's hook does the work for a project that has both.
  const active = (host.refersBack && all.find((other) => other.host === host && !other.project)) || target;
  const called = lastCall(env, host.name)?.toISOString().replace('T', ' ').replace(/\..*/, ' UTC');
  const lastUse = called ? `last called by the host at ${called}` : 'not yet called by the host';
  const onlyWith = `; nothing is saved unless you start it with: rclm with ${host.program ?? 'COMMAND'}`;
  const remark = lastUse + (host.isStartedByRclm ? onlyWith : '');
  try {
    return {
      subject,
      state: 'a sample came back shortened',
      remark,
      problems: [...problemsOf(target, active), ...otherReducers(target)],
    };
  } catch (error) {
    const what = (error as Error).message.replace(/\. Nothing was changed$/, '');
    return { subject, state: '', remark, problems: [{ what, fix: 'repair that file, then run rclm doctor again' }] };
  }
}

function problemsOf(target: Target, active: Target): Problem[] {
  const { setup, project, env } = target;
  const asked = { ...target, options: target.options.filter((option) => option !== 'allow-recall') };
  const fix = `${project ? `cd ${shellWord(project)} && ` : ''}rclm install ${installWords(asked)}`;
  if (isIdle(asked)) return [{ what: 'release 0.1 set up a typed prefix here, which escapes your deny rules', fix }];
  const [change] = planInstall(withStandingRule(asked)).changes;
  if (change) return [{ what: `rclm's entries in ${change.path} are missing or out of date`, fix }];
  if (!isLauncherCurrent(env))
    return [{ what: `${launcherPath(env)} is missing or out of date, or starts another rclm or Node`, fix }];
  const unreadable = unreadableRules(target);
  if (unreadable) return [unreadable];
  const hindrance = setup.obstacle?.(asked) ?? setup.blocker?.(target);
  const failed = {
    what: 'a sample did not come back shortened',
    fix: `${fix}; if that does not help, see whether a permission rule covers the sample, pytest`,
  };
  return [...(hindrance ? [hindrance] : []), ...(passesSample(active) ? [] : [failed])];
}

/** A host's settings may hold rclm's entries, though the launcher's folder has no record of them. */
function leftovers(target: Target): Finding[] {
  const { name, title } = target.host;
  try {
    const [change] = planUninstall(target).changes;
    const problem = {
      what: `${change?.path} holds entries of an installation that is gone`,
      fix: `rclm install ${name}, or rclm uninstall ${name}`,
    };
    return change ? [{ subject: title, state: '', problems: [problem] }] : [];
  } catch {
    // The broken settings of a host without rclm are not its concern.
    return [];
  }
}

/** A typed prefix and the aliases have to work out who reads, whereas an installed route says so. */
function examinePrefix(): Finding[] {
  if (existsSync('/proc/self/fd')) return [];
  const files = HOSTS.filter(({ outputFile }) => outputFile).map(({ title }) => title);
  const state =
    `this system has no /proc, so they save nothing in ${files.join(', ')}, in an agent that reads a pipe, or in a ` +
    'sandbox that denies ps. There, use rclm install HOST or rclm with -- AGENT, which work without /proc';
  return [{ subject: 'Typed prefix and aliases', state, problems: [] }];
}

function examineArchive(env: NodeJS.ProcessEnv): Finding {
  const usual = stateFolder(env);
  const folder = writableStateFolder(env, HOSTS_FOLDER);
  const outcome = folder ? `so output is kept in ${dirname(folder)}` : 'so nothing is left out of any output';
  const problem = {
    what: `${usual} cannot be written, ${outcome}`,
    fix: 'make it a writable folder of your own, or set RCLM_HOME',
  };
  return {
    subject: 'Archive',
    state: `${usual} is writable`,
    problems: folder && dirname(folder) === usual ? [] : [problem],
  };
}

function examineSettings(env: NodeJS.ProcessEnv): Finding {
  const { settings, problems } = loadConfiguration(env);
  const isIdle = settings.mode === 'off' || settings.mode === 'observe';
  return {
    subject: 'Settings',
    state: `the mode is ${settings.mode}${isIdle ? ', so agents see all output until you run: rclm mode on' : ''}`,
    problems: problems.map((what) => ({ what, fix: 'correct it; rclm rules check lists each such problem' })),
  };
}
