import type { Turn } from '../conversation/folders.js';
import type { Host } from './host.js';

/** One call of a hook. */
export interface Hook {
  host: Host;
  /** From the command line, for a host whose payloads do not name their event. */
  event?: string;
  env: NodeJS.ProcessEnv;
  /** The path that starts rclm in the agent's shell. */
  launcher: string;
}

/** The agent that a payload is about. */
export interface Agent extends Hook {
  cwd?: string;
  /** The host's ids that together name this agent's context. Unless all are known, nothing refers back. */
  ids?: unknown[];
  turn?: Turn;
}

/**
 * Gives the reply, or undefined to leave the call alone. `Payload` is what the host is known to send; a payload of
 * another shape may make it throw, which also leaves the call alone.
 */
export type Adapter<Payload = never> = (payload: Payload, call: Hook) => object | undefined;
