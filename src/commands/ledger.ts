import { HOSTS } from '../hosts/all.js';
import { keepHouse } from '../housekeeping.js';
import { findConversation } from '../ledger/find.js';
import { showLedger } from '../ledger/show.js';
import { EMPTY_LEDGER, readLedger } from '../ledger/store.js';
import type { Invocation } from '../model/command-line.js';
import { loadSettings } from '../settings/load.js';

export function main({ flags }: Invocation): number {
  const named = flags.session === undefined ? undefined : String(flags.session);
  const { env } = process;
  keepHouse(env, loadSettings(env));
  const running = HOSTS.map(({ sessionVariable }) => sessionVariable && env[sessionVariable]).find(Boolean);
  const found = findConversation(env, named ?? running);
  if (!found && named !== undefined) throw new Error(`no conversation is kept for the session "${named}"`);
  const ledger = found ? readLedger(found.folder) : EMPTY_LEDGER;
  process.stdout.write(
    flags.json
      ? `${JSON.stringify({ session: found?.session ?? null, ...ledger })}\n`
      : showLedger(ledger, found?.project ?? ''),
  );
  return 0;
}
