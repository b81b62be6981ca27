import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { usuallyHoldsSecrets } from '../../src/conversation/secret-files.js';
import { safeMessage } from '../../src/ledger/safe-message.js';
import { text } from '../conversation/agent.js';
import { createSandbox } from '../support/sandbox.js';

const lines = (name) => text(Array.from({ length: 10 }, (_, at) => `SERVICE_${at}=${name}0123456789abcdef`));
const shell = (command, output, exit = 0) => ({ kind: 'shell', command, output, exit });
const write = (file_path, content) => ({ kind: 'edit', tool: 'Write', input: { file_path, content }, output: 'Done.' });

async function storedAfter(requests) {
  const box = createSandbox();
  box.write(join(box.env.HOME, '.config/rclm/settings.yaml'), 'leaveAlone: [vault]\n');
  const input = text(requests.map((request) => JSON.stringify({ ...request, session: 's' })));
  await box.rclm(['reduce', '--jsonl'], { input });
  const paths = readdirSync(box.state, { recursive: true }).map((name) => join(box.state, name));
  return paths
    .filter((path) => statSync(path).isFile() && !readFileSync(path, 'utf8').includes('leaveAlone'))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
}

it('stores no text of what was read, written, printed or typed', async () => {
  const stored = await storedAfter([
    shell('cat settings.py', lines('CANARY1')),
    shell('./show-keys --token CANARY2', lines('CANARY3')),
    shell('grep -rn SERVICE src', `src/a.py:1:${lines('CANARY4')}CANARY5.example:443:open\n`),
    write('a.py', lines('CANARY6')),
    shell(`cat > b.py <<'EOF'\n${lines('CANARY7')}EOF`, ''),
    shell('TOKEN=CANARY8 pytest', 'E   ValueError: bad token CANARY9\n1 failed, canaryword\n', 1),
  ]);
  expect(stored).toContain('settings.py');
  expect(stored).not.toMatch(/canary/i);
});

it('records nothing of a command that is left alone, or of a file that usually holds secrets', async () => {
  const stored = await storedAfter([
    shell('vault kv get app', lines('one')),
    shell('vault login', 'Error: permission denied\n', 2),
    shell('cat .env', lines('two')),
    shell('cat .env', lines('two')),
    { kind: 'read', tool: 'Read', input: { file_path: '/p/.env.local' }, output: lines('three') },
    write('.env', lines('four')),
  ]);
  expect(stored.match(/"passages":\[\]/g)).toHaveLength(6);
  expect(stored).not.toMatch(/vault|\.env|prints|request|SERVICE/);
});

it.each([
  ['.env', true],
  ['deploy/prod.env', true],
  ['HEAD:.env.production', true],
  ['/home/me/.aws/config', true],
  ['C:\\Users\\me\\.ssh\\id_ed25519', true],
  ['config/secrets.yml', true],
  ['tls/server.KEY', true],
  ['.env.example', false],
  ['src/secrets.ts', false],
  ['src/environment.py', false],
])('%s usually holds secrets: %s', (path, expected) => {
  expect(usuallyHoldsSecrets(path)).toBe(expected);
});

it.each([
  ['==== 2 failed, 140 passed in 3.21s ====', '2 failed, 140 passed in 3.21s'],
  ["src/a.ts(3,4): error TS2345: Argument of type 'Cart'", "src/a.ts(3,4): error TS2345: Argument of type '***'"],
  ['fatal: Authentication failed for https://me:hunter2@example.com/a.git', 'fatal: Authentication failed for ***'],
  ['KeyError: correct horse battery', 'KeyError: ***'],
  ['Error: EXAMPLEKEYID was rejected (password=letmein)', 'Error: *** was rejected (password=***)'],
])('the ledger keeps the known words of %s', (line, expected) => {
  expect(safeMessage(line)).toBe(expected);
});
