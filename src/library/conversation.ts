import { memoryConversation } from '../conversation/in-memory.js';

/** What one agent has been shown. Give each agent and sub-agent its own. */
export interface Conversation {
  /** Call it whenever earlier results leave the agent's context, so that nothing refers to them. */
  reset(): void;
}

/** Starts a conversation in memory, for `reduce` and `run`. */
export function createConversation(): Conversation {
  return memoryConversation();
}
