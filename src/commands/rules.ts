import { print } from '../capture/outlet.js';
import type { Invocation } from '../model/command-line.js';
import { printable } from '../rules/printable.js';
import { loadConfiguration } from '../settings/load.js';
import { UsageError } from '../usage-error.js';
import { askForTrust, withdrawTrust } from './rules/ask-for-trust.js';
import { checkConfiguration } from './rules/check.js';
import { listRules } from './rules/list.js';

export async function main({ operands: [action = 'list'] }: Invocation): Promise<number> {
  const configuration = loadConfiguration();
  const finish = async (lines: string[], status = 0): Promise<number> => {
    await print(printable(`${lines.join('\n')}\n`));
    return status;
  };
  if (action === 'list') return finish(listRules(configuration));
  if (action === 'trust') return finish([await askForTrust(configuration)]);
  if (action === 'untrust') return finish([withdrawTrust(configuration)]);
  if (action !== 'check') throw new UsageError(`rules takes list, check, trust or untrust, got "${action}"`);
  const { problems, summary } = checkConfiguration(configuration);
  return finish([...problems, ...summary], problems.length > 0 ? 1 : 0);
}
