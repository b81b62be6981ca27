import { openArchive } from './archive/archive.js';
import { noteFolded } from './archive/folded.js';
import type { Proof, Turn } from './conversation/folders.js';
import { savedByMechanism } from './deliver/attribute.js';
import { keepHouse } from './housekeeping.js';
import { keptConversation } from './ledger/kept-conversation.js';
import { leavesOut } from './model/pieces.js';
import { loadSettings } from './settings/load.js';
import type { Settings } from './settings/settings.js';
import type { Surroundings } from './shorten.js';
import { recordFault } from './stats/faults.js';
import { recordCall } from './stats/record.js';

export interface Place {
  env?: NodeJS.ProcessEnv;
  /** The project's directory. Default: the working directory. */
  cwd?: string;
  /** Default: the user's settings. */
  settings?: Settings;
  /** Identifies one agent's context. Without it no state is kept. */
  session?: string;
  turn?: Turn;
  proof?: Proof;
  recallCommand?: string;
  /** The same object for all streams and portions of one command, so that they count as one call. */
  run?: object;
  /** Set when the text goes straight to the model. */
  isLastStep?: boolean;
}

/** The user's real settings, archive, conversation state and statistics. */
export function liveSurroundings({
  env = process.env,
  cwd,
  settings = loadSettings(env, cwd),
  session,
  turn,
  proof,
  recallCommand,
  run,
  isLastStep,
}: Place = {}): Surroundings {
  keepHouse(env, settings);
  return {
    settings,
    store: openArchive({ env, cwd, bounds: settings.archive, recallCommand }),
    conversation: session ? keptConversation({ env, cwd, session, settings, turn, proof }) : undefined,
    recordFault: (sentence) => recordFault(env, sentence),
    record(call, delivery, { mode }) {
      recordCall({ env, call, delivery, shareOut: (saved) => savedByMechanism(delivery, saved), mode, session, run });
      const isOnlyFolded = delivery.id !== undefined && mode !== 'observe' && !delivery.pieces.some(leavesOut);
      if (isOnlyFolded && !isLastStep) noteFolded(env, delivery.shown.toString());
    },
  };
}
