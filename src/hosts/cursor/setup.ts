import { join } from 'node:path';
import { prefixShortens, rewritesSample } from '../doctor/trial.js';
import type { Entry } from '../setup/entries.js';
import { type HostSetup, hookCommand, placeOf, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { rulesFile, typedPrefixAdvice } from '../setup/typed-prefix.js';
import { cursorPermissions } from './rules.js';

export const setup: HostSetup = {
  files(target) {
    const { project, options } = target;
    const rewrites = options.includes('rewrite');
    const hook = (event: string, matcher?: string): Entry => ({
      at: ['hooks', event],
      item: { command: hookCommand(target), ...(matcher && { matcher }), timeout: TIMEOUT_SECONDS },
    });
    // Only a project has rules files. Elsewhere the start event carries the instructions.
    const entries = rewrites
      ? [hook('preToolUse', 'Shell'), hook('postToolUse', 'MCP:.*')]
      : project
        ? []
        : [hook('sessionStart')];
    const hooks = { path: placeOf(target, 'hooks.json', '.cursor/hooks.json'), skeleton: { version: 1 }, entries };
    if (!project) return [hooks];
    const content = rewrites ? undefined : rulesFile(target, 'alwaysApply: true');
    return [hooks, { path: join(project, '.cursor/rules/rclm.mdc'), content }];
  },

  readRules: cursorPermissions,
  advice: (target) => [
    ...typedPrefixAdvice(target),
    ...(target.options.includes('rewrite')
      ? ['Cursor takes a rewrite only with "allow", so it may not ask before a wrapped test, build or install.']
      : []),
  ],

  passesSample(trial, target) {
    if (!target.options.includes('rewrite')) return prefixShortens(trial, target);
    const before = (command: string): object => ({
      hook_event_name: 'preToolUse',
      tool_name: 'Shell',
      tool_input: { command },
    });
    return rewritesSample(trial, before, 'updated_input.command');
  },
};
