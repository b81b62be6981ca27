// Installs and uninstalls. Each function gives the lines to show the user.
import { existsSync } from 'node:fs';
import { UsageError } from '../../usage-error.js';
import { hostsTaking } from '../all.js';
import { PREFIX_WARNING } from '../instructions.js';
import { recallCommandOf } from '../shell-word.js';
import { applyChanges, planInstall, planUninstall, withStandingRule } from './changes.js';
import { describeChange, diffOf } from './describe.js';
import type { Problem, Target } from './host-setup.js';
import { isLauncherCurrent, launcherPath, writeLauncher } from './launcher.js';
import { readRecord, removeRecord, writeRecord } from './records.js';
import { installationOf, installWords } from './target.js';

export function install(asked: Target, isDryRun: boolean): string[] {
  const { host, setup, env } = asked;
  checkOptions(asked);
  if (process.platform === 'win32') throw new Error('hooks need a POSIX shell; on Windows use WSL');
  const target = withStandingRule(withStandingOptions(asked));
  if (isIdle(target)) return nameOptions(target, isDryRun);
  const obstacle = setup.obstacle?.(target);
  if (obstacle) throw new Error(`${obstacle.what}; ${obstacle.fix}. Nothing was changed`);

  const plan = planInstall(target);
  if (isDryRun)
    return [...plan.changes.map(diffOf), `Dry run: nothing was changed. The launcher would be ${launcherPath(env)}`];
  const isNew = plan.changes.length > 0 || !isLauncherCurrent(env);
  // The launcher comes first: a prefix that names a missing file fails every command.
  writeLauncher(env);
  writeRecord(plan.record, env);
  applyChanges(plan);

  const unreadable = unreadableRules(target);
  return [
    ...plan.changes.map(describeChange),
    isNew
      ? `rclm is installed in ${host.title}, from its next start. Check it with: rclm doctor`
      : `rclm is already installed in ${host.title}.`,
    ...(setup.advice?.(target) ?? []),
    ...(unreadable ? [`${unreadable.what}; ${unreadable.fix}`] : []),
    ...offerAllowRule(target),
  ];
}

export const isIdle = ({ host, options }: Target): boolean => host.needsOption === true && options.length === 0;

/** Where nothing is installed without an option, installing again without one renews what the user chose before. */
function withStandingOptions(target: Target): Target {
  if (!isIdle(target)) return target;
  return { ...target, options: readRecord(installationOf(target), target.env)?.options ?? [] };
}

/** It also removes what release 0.1 installed by default, which taught the typed prefix. */
function nameOptions(target: Target, isDryRun: boolean): string[] {
  const { title, program, proxy, options = {} } = target.host;
  const removed = uninstall(target, isDryRun);
  return [
    ...removed,
    `${title} has no way to shorten a command's output that leaves the command alone, so nothing was installed.`,
    'You can opt in:',
    ...Object.entries(options).flatMap(([option, help]) => [
      `  rclm install ${installWords({ ...target, options: [option] })}`,
      `      ${help}`,
    ]),
    ...(proxy ? [`  rclm proxy -- ${program}`, '      shorten results on their way to the model'] : []),
    '  rclm install instructions >> AGENTS.md',
    `      have the agent type a prefix; ${PREFIX_WARNING}`,
  ];
}

function checkOptions({ host, options }: Target): void {
  const unknown = options.find((option) => !host.options?.[option]);
  if (!unknown) return;
  const hosts = hostsTaking(unknown).map(({ name }) => name);
  throw new UsageError(`--${unknown} is only for ${hosts.join(', ')}`);
}

function offerAllowRule(target: Target): string[] {
  const { allowing, obstacle } = target.setup;
  if (!allowing || target.options.includes('allow-recall')) return [];
  const withRule: Target = { ...target, options: [...target.options, 'allow-recall'] };
  const byHand = allowing(recallCommandOf(launcherPath(target.env)), target.env);
  const byFlag = target.host.options?.['allow-recall'] && !obstacle?.(withRule);
  return [
    `To let the agent recall output unasked, ${byHand}${byFlag ? `, or run: rclm install ${installWords(withRule)}` : ''}`,
  ];
}

/** A hook that rewrites commands is idle while it cannot read the host's permission rules. */
export function unreadableRules({ host, setup, project, options, env }: Target): Problem | undefined {
  if (host.options?.rewrite && !options.includes('rewrite')) return undefined;
  try {
    setup.readRules?.({ env, cwd: project });
    return undefined;
  } catch (error) {
    return { what: (error as Error).message, fix: 'write them with no comments in JSON, and no computed patterns' };
  }
}

/** Empty when nothing of rclm's was there. */
export function uninstall(target: Target, isDryRun: boolean): string[] {
  const record = readRecord(installationOf(target), target.env);
  const plan = planUninstall(target);
  if (isDryRun) return plan.changes.map(diffOf);
  applyChanges(plan);
  // A variable can give one host several folders, and the record keeps their hooks running.
  const here = target.setup.files(target).map(({ path }) => path);
  const elsewhere = Object.entries(plan.record.origins).filter(([path]) => !here.includes(path) && existsSync(path));
  if (record && elsewhere.length > 0) writeRecord({ ...record, origins: Object.fromEntries(elsewhere) }, target.env);
  else removeRecord(installationOf(target), target.env);
  return [
    ...plan.changes.map(describeChange),
    ...elsewhere.map(([path]) => `Still installed in ${path}: uninstall with the variables that you installed with.`),
  ];
}
