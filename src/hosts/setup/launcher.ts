// The one script that hooks point at. It outlives every upgrade and uninstall, since a running agent may still use it.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writePrivateFile } from '../../archive/private-files.js';
import { dataFolder } from '../../settings/folders.js';
import { PREFIX_NAME } from '../claude/prefix.js';
import { recallCommandOf, shellWord } from '../shell-word.js';

/** The folder of the built program. Each bundle's banner defines it. */
declare const RCLM_DIST: string;

export const launcherPath = (env: NodeJS.ProcessEnv): string => resolve(dataFolder(env), 'rclm');

/** The launcher as a shell finds it on any machine, for files that a team shares. */
export const portableLauncher = (env: NodeJS.ProcessEnv): string =>
  env.RCLM_HOME ? '"$RCLM_HOME/hooks/rclm"' : '"${XDG_DATA_HOME:-$HOME/.local/share}/rclm/rclm"';

export const ownProgram = (): string => join(RCLM_DIST, 'rclm.js');

export const prefixPath = (env: NodeJS.ProcessEnv): string => resolve(dataFolder(env), PREFIX_NAME);

export function isLauncherCurrent(env: NodeJS.ProcessEnv): boolean {
  return [launcherPath(env), prefixPath(env)].every(
    (path) => existsSync(path) && readFileSync(path, 'utf8') === launcherScript(env),
  );
}

export function writeLauncher(env: NodeJS.ProcessEnv): void {
  mkdirSync(dataFolder(env), { recursive: true, mode: 0o700 });
  for (const path of [launcherPath(env), prefixPath(env)]) writePrivateFile(path, launcherScript(env), 0o700);
}

function launcherScript(env: NodeJS.ProcessEnv): string {
  return `#!/bin/sh
# Written by \`rclm install\` (format 1). Hooks point here. When rclm or Node is gone, commands run without them.
rclm_node=${shellWord(process.execPath)}
rclm_program=${shellWord(ownProgram())}
rclm_installs=\${0%/*}/installs

installed() {
  set -- "$rclm_installs/$1"*.json
  [ -e "$1" ]
}

ready() {
  [ -f "$rclm_program" ] || return
  if [ ! -x "$rclm_node" ]; then
    rclm_node=node
    case $(node -v 2>/dev/null) in v[2-9][0-9].*) ;; *) return 1 ;; esac
  fi
  # Code that these options load could end Node before rclm starts.
  case $NODE_OPTIONS in *-r* | *-import* | *-loader*) "$rclm_node" -e '' </dev/null >/dev/null 2>&1 ;; esac
}

if [ "\${0##*/}" = ${PREFIX_NAME} ]; then
  case $1 in
    *' && eval '*' && pwd -P >| '*)
      installed claude && ready && exec "$rclm_node" "$rclm_program" claude-shell --launcher "\${0%/*}/rclm" -- "$1" ;;
    # A command in a form that rclm does not know still needs the host's shell.
    *'/shell-snapshots/'*) ;;
    # Claude Code starts hooks and MCP servers through its prefix too.
    *) exec /bin/sh -c "$1" ;;
  esac
  exec "\${SHELL:-/bin/bash}" -c "$1"
fi

case $1 in
  hook)
    shift
    if [ "$1" = --project ]; then
      shift
      # The user's own hook gets this result too, and must be the only one.
      [ -e "$rclm_installs/$1.json" ] && { cat >/dev/null; exit 1; }
    fi
    unset NODE_OPTIONS
    installed "$1" && ready && exec "$rclm_node" "$rclm_program" hook --launcher "$0" "$@"
    # The caller may still be writing its payload.
    cat >/dev/null
    exit 1
    ;;
  run)
    shift
    ready && exec "$rclm_node" "$rclm_program" run --recall-command ${shellWord(recallCommandOf(launcherPath(env)))} "$@"
    while [ $# -gt 0 ]; do
      case $1 in
        --) shift && exec "$@" ;;
        -c) case $SHELL in */bash | */zsh) exec "$SHELL" -c "$2" ;; *) exec bash -c "$2" ;; esac ;;
      esac
      shift
    done
    ;;
  *)
    unset NODE_OPTIONS
    ready && exec "$rclm_node" "$rclm_program" "$@"
    ;;
esac
echo "rclm: $rclm_program or Node is gone. Run the command again for its whole output" >&2
exit 127
`;
}
