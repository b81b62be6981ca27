import { withoutRclm } from '../setup/changes.js';
import type { HostSetup, Target } from '../setup/host-setup.js';
import { codexPermissions } from './rules.js';
import { byRewrite } from './setup-rewrite.js';
import { byStartup } from './setup-startup.js';

/** A project's files are shared, and the start-up variables hold paths of this machine. */
const chosen = ({ options, project }: Target): HostSetup =>
  options.includes('rewrite') || project ? byRewrite : byStartup;

// Recall needs no allow rule: Codex runs it unasked inside the sandbox, and a rule would take it outside.
export const setup: HostSetup = {
  files(target) {
    const routes = target.project ? [byRewrite] : [byStartup, byRewrite];
    return routes.flatMap((route) =>
      route.files(target).map((file) => (route === chosen(target) ? file : withoutRclm(file))),
    );
  },
  blocker: (target) => chosen(target).blocker?.(target),
  advice: (target) => chosen(target).advice?.(target) ?? [],
  passesSample: (trial, target) => chosen(target).passesSample(trial, target),
  readRules: (place) => codexPermissions(place, 'tools'),
};
