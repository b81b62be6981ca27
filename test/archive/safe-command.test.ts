import fc from 'fast-check';
import { expect, it } from 'vitest';
import { safeCommand } from '../../src/archive/safe-command.js';
import { createSandbox } from '../support/sandbox.js';

it.each([
  'vault login canary',
  'cargo login canary',
  'twine upload -u __token__ -p canary',
  'zip -P canary a.zip f',
  'redis-cli AUTH canary',
  'ngrok config add-authtoken canary',
  'curl https://api.example.com/bot123456:canary/getMe',
  'sqlplus scott/canary',
  'tool wJalr/canary/bPxRf',
  'tool CANARY==',
  'tool --xT9_canary',
  'tool --canaryQX7pZ2',
  'tool <<<canary',
  'tool > canary',
  'tool "$(echo canary)" `echo canary`',
  'bash -lc "vault login canary"',
  'tool "a\ncanary',
  'tool a ) canary',
  'for key in canary; do tool "$key"; done',
  'export a=canary',
  'PW=canary make',
  'export A="x canary" && make',
  "env 'A=x canary' make",
  'A=$(echo canary) make',
  'tool --password canary',
  'tool --api-key=canary',
  'java -Ddb.password=canary -jar a.jar',
  'psql postgres://me:ca@canary@db/x',
  'git clone https://canary@example.com/x',
  'curl "https://example.com/?token=canary"',
  'curl -u me:canary example.com',
  'curl -H "Authorization: Bearer canary" example.com',
  `curl -d '{"password": "canary"}' example.com`,
  `psql -c "alter role me password 'canary'"`,
  'mysql -u me -pcanary db',
  'sshpass -p canary ssh db',
  'redis-cli -a canary ping',
  'echo canary | docker login --password-stdin',
  'aws configure set aws_secret_access_key canary',
  'tool ghp_canary0123456789',
  'A=(a canary) B=`echo canary` C=${D:-a canary} e[1]=canary make',
  'env "A=it\'s canary" make',
  'mvn -Ddb.url=canary test',
  'helm install --set db.root-pw=canary',
  'curl -su me:canary example.com',
  'curl example.com/\\?token\\=canary',
  `curl -d '{"pass" : "canary"}' example.com`,
  `python -c "token = 'canary'"`,
  'gh secret set A --body canary',
  'echo canary | gh auth login --with-token',
  'set -x API_TOKEN canary',
  'ldapsearch -w canary',
  'htpasswd -b file me canary',
  'tool sk_live_canary0123456789',
  'tool <<E\ncanary\nE',
  `tool ${'x'.repeat(1990)} A="canary${'y'.repeat(50)}"`,
])('hides the secret in %j', (command) => expect(safeCommand(command, '.')).not.toMatch(/canary/i));

it.each([
  'pytest -q tests/test_auth.py::test_token',
  'npm run test:unit -- --no-cache 2>&1 | tail -n 60',
  'go test -race -count=1 ./... && git status',
  'uv run python -m pytest --maxfail=3',
  'npx tsc --noEmit -p tsconfig.json',
  "bash -c 'cargo build --release'",
  './scripts/deploy.sh --token $API_TOKEN',
])('keeps %s as it is', (command) => expect(safeCommand(command)).toBe(command));

it('keeps a path that exists, and the names of variables and flags', () => {
  const { cwd, write } = createSandbox();
  write('billing/api/x', '');
  expect(safeCommand('PW=a env KEY=b tool billing/api billing/gone --key=zq -phunter2', cwd)).toBe(
    'PW=*** env KEY=*** tool billing/api *** --key=*** -p***',
  );
});

it('keeps no random token, wherever it stands among the arguments', () => {
  const token = fc
    .uint8Array({ minLength: 12, maxLength: 30 })
    .chain((bytes) =>
      fc.constantFrom('base64', 'base64url', 'hex').map((encoding) => Buffer.from(bytes).toString(encoding)),
    );
  const lead = fc.constantFrom('', '-p', '-p ', '--key=', 'login ', 'A=', 'https://a.example/', '-H x:');
  const property = fc.property(
    lead,
    token,
    (before, secret) => !safeCommand(`tool ${before}${secret}`).includes(secret.slice(2, 12)),
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
