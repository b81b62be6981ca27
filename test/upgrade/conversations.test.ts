// The conversion of release 0.1's conversations, where it meets old, damaged or busy state.
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { oldInstallation } from './old-installation.js';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

it('keeps the age of a ledger, so that it expires when it would have', async () => {
  const { box } = oldInstallation();
  const ledgerIn = (name) => filesIn(join(box.state, name)).filter((path) => path.includes('/ledger/'));
  const then = Math.floor(Date.now() / 1000) - 3 * 86_400;
  for (const path of ledgerIn('conversations-v1')) utimesSync(path, then, then);
  await box.rclm(['log']);
  expect(new Set(ledgerIn('conversations-v2').map((path) => statSync(path).mtimeMs))).toEqual(new Set([then * 1000]));
});

it('converts what comes after a damaged record, and in parallel calls', async () => {
  const { box, filesHolding } = oldInstallation();
  for (const path of filesIn(join(box.state, 'conversations-v1')).filter((each) => /\d$/.test(each)))
    writeFileSync(path, `{"files":[7],"text":"CANARY\n[null]\n${readFileSync(path)}`);
  await Promise.all([1, 2, 3].map(() => box.rclm(['log'])));
  expect(await filesHolding('CANARY')).toBe('');
  expect(readdirSync(join(box.state, 'conversations-v2'))).toHaveLength(1);
  expect((await box.rclm(['ledger', '--session', 'old-session'])).stdout).toContain('Files read');
});
