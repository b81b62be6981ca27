import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { rclm } from '../harness/programs.mjs';

const SESSION = 'claude:bench:main';

const fileText = (file, lines) =>
  Array.from({ length: lines }, (_, at) => (at % 5 ? `  const item${at} = load${file}(items, ${at});\n` : '}\n')).join(
    '',
  );

/** Reads of 4 kB, short commands and edits in turn, so that a long conversation fills all that is remembered. */
function request(call) {
  const input = { file_path: `src/file${call}.js` };
  if (call % 3 === 0) return { kind: 'read', tool: 'Read', input, output: fileText(call, 125) };
  if (call % 3 === 1) return { kind: 'edit', tool: 'Edit', input, output: '' };
  return { kind: 'shell', command: `./check ${call}`, exit: 0, output: fileText(call, 4) };
}

function converse(env, calls, last) {
  const requests = [...Array.from({ length: calls - 2 }, (_, call) => request(call)), last];
  const input = requests.map((each) => `${JSON.stringify({ ...each, agent: 'claude', session: SESSION })}\n`).join('');
  const [program, ...args] = rclm('reduce', '--jsonl');
  execFileSync(program, args, { env, input, stdio: ['pipe', 'ignore', 'inherit'] });
}

export default [
  {
    name: 'conversation: a second read, against the same hook at the 10th call',
    sizes: { '100th call': 100, '1,000th call': 1000, '10,000th call': 10_000 },
    main: ['1,000th call'],
    prepare({ size, dir, env }) {
      const content = fileText('Again', 200);
      const first = { kind: 'shell', command: 'cat src/again.js', exit: 0, output: content };
      const [late, early] = [size, 10].map((calls) => {
        const home = join(dir, `after-${calls}`);
        converse({ ...env, RCLM_HOME: `${home}.saved` }, calls, first);
        return home;
      });
      const payload = JSON.stringify({
        hook_event_name: 'PostToolUse',
        session_id: 'bench',
        cwd: dir,
        tool_name: 'Read',
        tool_input: { file_path: join(dir, 'src/again.js') },
        tool_response: { type: 'text', file: { content, startLine: 1 } },
      });
      const hookIn = (home) => ['env', `RCLM_HOME=${home}`, ...rclm('hook', 'claude')];
      return {
        argv: hookIn(late),
        baseline: hookIn(early),
        // Each run starts from the same state.
        input() {
          for (const home of [late, early]) {
            rmSync(home, { recursive: true, force: true });
            cpSync(`${home}.saved`, home, { recursive: true });
          }
          return payload;
        },
        check: ({ stdout }) => stdout.includes(' shown earlier]'),
        limits: { ratio: 1.2 },
      };
    },
  },
  {
    name: 'conversation: a first read, thinned and hashed',
    sizes: { '200 lines': 200, '2,000 lines': 2000 },
    prepare({ size, dir }) {
      const lines = fileText('Large', size).trimEnd().split('\n');
      const numbered = lines.map((line, at) => `${at + 1}: ${line}\n`).join('');
      const output = `<path>a.js</path>\n<type>file</type>\n<content>\n${numbered}\n(End of file)\n</content>`;
      const input = (round) => ({ tool: 'read', sessionID: `bench${round}`, args: { filePath: 'a.js' } });
      return {
        argv: rclm('hook', 'opencode'),
        input: (round) => JSON.stringify({ cwd: dir, input: input(round), output: { output } }),
        check: ({ stdout }) => stdout.includes('\\n:   const item1 '),
      };
    },
  },
  {
    name: 'conversation: ledger',
    sizes: { '10 calls': 10, '300 calls': 300, '3,000 calls': 3000 },
    prepare({ size, env }) {
      converse(env, size, request(1));
      return { argv: rclm('ledger', '--session', SESSION), check: ({ stdout }) => stdout.includes('Files changed') };
    },
  },
];
