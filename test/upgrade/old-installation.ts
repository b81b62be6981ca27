import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createSandbox, RCLM } from '../support/sandbox.js';

/** A sandbox with all that release 0.1 wrote in `record.mjs`, today, and with this build installed over it. */
export function oldInstallation() {
  const box = createSandbox();
  const values = { root: box.root, node: process.execPath, dist: dirname(RCLM), uid: process.getuid() };
  const fill = (text) =>
    text
      .replace(/\{\{(root|node|dist|uid)\}\}/g, (_, name) => values[name])
      .replace(/"time":\d{10}\b/g, `"time":${Math.floor(Date.now() / 1000)}`)
      .replace(/"time":\d{13}\b/g, `"time":${Date.now()}`)
      .replace(/[\d-]{10}(?=\.v1\.jsonl)/, new Date().toISOString().slice(0, 10));
  const { files } = JSON.parse(readFileSync(join(import.meta.dirname, 'state-0.1.json'), 'utf8'));
  for (const { path, mode, text } of files) box.write(join(box.root, fill(path)), fill(text), Number.parseInt(mode, 8));

  const launcher = join(box.home, '.local/share/rclm/rclm');
  return {
    box,
    /** A command as Claude Code gives it to the old shell prefix. The line must hold no single quote. */
    prefixed: (line) =>
      box.exec([`${launcher}-shell`, `true && eval '${line}' < /dev/null && pwd -P >| ${box.root}/cwd`], {
        env: { CLAUDECODE: '1' },
      }),
    /** What the agent of the recorded conversation gets for a command's output, through the old launcher. */
    async hooked(command, stdout) {
      const event = { session_id: 'old-session', cwd: box.cwd, hook_event_name: 'PostToolUse', tool_name: 'Bash' };
      const input = JSON.stringify({ ...event, tool_input: { command }, tool_response: { stdout } });
      const reply = (await box.exec([launcher, 'hook', 'claude'], { input })).stdout;
      return JSON.parse(reply || '{}').hookSpecificOutput?.updatedToolOutput.stdout ?? stdout;
    },
    filesHolding: async (text) => (await box.exec(['grep', '-rls', '-D', 'skip', text, box.home, box.tmp])).stdout,
  };
}
