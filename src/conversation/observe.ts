import { largestOutput } from '../archive/archive.js';
import { digestOf } from '../archive/layout.js';
import { ID_LENGTH, type Store } from '../model/store.js';
import type { Settings } from '../settings/settings.js';

/** Answers as the archive would, down to the id in the note, and keeps nothing. */
export function dryStore(store: Store, { archive }: Settings): Store {
  return {
    save: ({ output }) => (output.length > largestOutput(archive) ? undefined : digestOf(output).slice(0, ID_LENGTH)),
    get recallCommand() {
      return store.recallCommand;
    },
  };
}
