// Payloads captured from the real hosts, with their long texts taken out, and a way to send them to the built hook.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox, ROOT } from '../support/sandbox.js';

export const PYTEST = join(ROOT, 'test/real-hosts/pytest.mjs');
export const OUTPUT = execFileSync('sh', ['-c', '"$0" "$1" 2 || true', process.execPath, PYTEST], {
  encoding: 'utf8',
}).trimEnd();
const LINES = Array.from({ length: 80 }, (_, at) => `export const value${at} = compute('entry ${at}');`);
export const FILE = LINES.join('\n');
export const ROWS = JSON.stringify(
  { rows: Array.from({ length: 150 }, (_, id) => ({ id, name: `customer ${id}` })) },
  null,
  2,
);
export const POINTER = ': same as ';

export function payloadsOf(host: string, root: string, texts = {}) {
  const NUMBERED = LINES.map((line, at) => `${at + 1}: ${line}`).join('\n');
  const values = { OUTPUT, FILE, NUMBERED, JSON: ROWS, ROOT: root, ...texts };
  return JSON.parse(readFileSync(join(import.meta.dirname, `payloads/${host}.json`), 'utf8'), (_key, value) =>
    typeof value === 'string' ? value.replace(/\{([A-Z]+)\}/g, (_, name) => values[name]) : value,
  );
}

export function openHost(host: string) {
  const box = createSandbox();
  mkdirSync(join(box.home, '.gemini/tmp/project'), { recursive: true });
  box.fake('pytest', `exec node ${PYTEST} "$@"`);
  return {
    box,
    payloads: (texts = {}) => payloadsOf(host, box.root, texts),
    /** The parsed reply, or undefined when the hook printed nothing. */
    async ask(payload, { event = '', env = {} } = {}) {
      const result = await box.rclm(['hook', host, ...(event ? [event] : [])], { input: JSON.stringify(payload), env });
      if (result.status !== 0 || result.stderr) throw new Error(`the hook failed: ${result.stderr}`);
      return result.stdout ? JSON.parse(result.stdout) : undefined;
    },
    /** Runs the command in a text's note. */
    recall: async (text: string) => (await box.bash(/all of it: (.*)\]/.exec(text)?.[1] ?? 'false')).stdout,
  };
}
