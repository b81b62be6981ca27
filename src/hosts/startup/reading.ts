import { planLine } from '../../plan/plan.js';
import type { Surroundings } from '../../shorten.js';
import type { Host } from '../host.js';
import type { Reading } from '../route.js';

/** For a line that the host's model typed. `session` is the host's id for the conversation, where that is certain. */
export function readByModel(host: Host, line: string, session: string | undefined, cap = host.cap): Reading {
  return {
    line,
    reader: 'model',
    cap: cap === undefined ? undefined : { success: cap, failure: cap },
    session: session && `${host.name}:${session}`,
    adapt: (usual) => (onlyReadsFiles(line, usual) ? usual : { ...usual, conversation: undefined }),
  };
}

/**
 * A shell cannot tell whether the host runs it in the background, where the model may never look at the output. A file
 * read ends at once and is run for its text, so only that counts as shown.
 */
function onlyReadsFiles(line: string, { settings }: Surroundings): boolean {
  const printing = planLine(line, settings).parts.filter(({ output, echoes }) => output !== 'silent' && !echoes);
  return printing.length > 0 && printing.every(({ output }) => output === 'read');
}
