import { recentRuns } from '../archive/find.js';
import { print } from '../capture/outlet.js';
import type { Invocation } from '../model/command-line.js';
import { ID_LENGTH } from '../model/store.js';
import { wholeNumber } from '../whole-number.js';
import { openState } from './support/open-state.js';

const DEFAULT_LIMIT = 20;

export async function main({ flags }: Invocation): Promise<number> {
  openState();
  const runs = recentRuns(wholeNumber('--limit', flags.limit) ?? DEFAULT_LIMIT, {}).map(
    ({ time, output, rawBytes, shownBytes, command }) => ({
      time: new Date(time),
      id: output.slice(0, ID_LENGTH),
      rawBytes,
      shownBytes,
      command,
    }),
  );
  const row = (time: string, id: string, raw: number | string, shown: number | string, command: string): string =>
    `${time.padEnd(21)}${id.padEnd(ID_LENGTH)}${String(raw).padStart(11)}${String(shown).padStart(9)}  ${command}\n`;
  const rows = runs.map((run) => row(localTime(run.time), run.id, run.rawBytes, run.shownBytes, run.command));
  if (flags.json) await print(`${JSON.stringify(runs, null, 2)}\n`);
  else if (runs.length === 0) await print('No shortened outputs are kept for this project.\n');
  else await print(row('time', 'id', 'raw bytes', 'shown', 'command') + rows.join(''));
  return 0;
}

function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}
