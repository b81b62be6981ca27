// Other programs that are in rclm's way.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { projectOf } from '../../archive/project.js';
import type { Problem, Target } from '../setup/host-setup.js';
import { launcherPath, ownProgram } from '../setup/launcher.js';
import { programsOnPath } from '../setup/target.js';
import { filesIn } from '../wrap/rule-files.js';

const REDUCERS =
  /\b(?:rtk|tokenjuice|yarp|reclaimllm|rclm-(?:claude|codex|gemini|hooks|compress)[\w-]*|lean-ctx|squeez|context-mode)\b/i;
/** Folders in which a host loads every file. */
const LOADED_WHOLE = /^(?:hooks|extensions|plugins)$/;

/** Looks in the files that the host loads beside rclm's, for the user and for the project. */
export function otherReducers(target: Target): Problem[] {
  const own = [undefined, target.project ?? projectOf()].flatMap((project) =>
    target.setup.files({ ...target, project }).map(({ path }) => path),
  );
  const paths = own.flatMap((path) =>
    LOADED_WHOLE.test(basename(dirname(path)))
      ? filesIn(dirname(path), '')
      : [path, path.replace('.local.json', '.json')],
  );
  return [...new Set(paths)].flatMap((path) => {
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
    // Permission rules may name a program without running it.
    const lines = isFile ? readFileSync(path, 'utf8').replace(/"\w+\([^"\n]*\)"/g, '') : '';
    const name = REDUCERS.exec(`${basename(path)}\n${lines}`)?.[0];
    return name
      ? { what: `${path} also runs ${name}, so output may be reduced twice`, fix: `uninstall ${name} from this host` }
      : [];
  });
}

export function otherProgram(env: NodeJS.ProcessEnv): Problem | undefined {
  const [first] = programsOnPath('rclm', env);
  const own = [ownProgram(), launcherPath(env)];
  if (!first || own.includes(realpathSync(first)) || dirname(realpathSync(first)) === dirname(ownProgram()))
    return undefined;
  // Some package managers put a script on the PATH in place of a link.
  const start = statSync(first).isFile() ? readFileSync(first, 'utf8').slice(0, 4000) : '';
  if (start.includes('dist/rclm.js')) return undefined;
  const kind = /^#!.*python/.test(start)
    ? 'a Python program of the same name'
    : 'another program, or another copy of this one';
  return {
    what: `rclm on the PATH is ${first}, ${kind}`,
    fix: 'remove it, or put this rclm first on the PATH. Installed hooks do not use the PATH',
  };
}
