import { projectOf } from '../archive/project.js';
import { listConversations, type StoredConversation } from '../conversation/folders.js';

/** The conversation with this id, or without one the project's latest. */
export function findConversation(env: NodeJS.ProcessEnv, id?: string): StoredConversation | undefined {
  const all = listConversations(env);
  if (id === undefined) {
    const here = projectOf();
    return all.find(({ project }) => project === here);
  }
  // A sub-agent's session holds its parent's id and a long one of its own. Commands are told only the parent's.
  return all
    .filter(({ session }) => `:${session}:`.includes(`:${id}:`))
    .sort((a, b) => a.session.length - b.session.length)[0];
}
