// What rclm needs to know of one coding agent. Each folder here has one `Host` value, listed in registry.ts.
import type { Call, CallKind } from '../model/call.js';
import type { HostTraits } from '../model/host.js';
import type { Adapter } from './adapter.js';
import type { HostProxy } from './proxy/host-proxy.js';
import type { Route } from './route.js';
import type { HostSetup } from './setup/host-setup.js';
import type { ToolNames } from './tools.js';
import type { Format, Place } from './transcripts/format.js';

/**
 * What a default install does to a call's result, as far as the tests against the real host show it.
 * `all`: every step. `stateless`: all but referring back. `numbered`: every step, on text that the host then numbers.
 */
export type Reach = 'all' | 'stateless' | 'numbered' | 'none';

/**
 * Every start of rclm loads these values, so they hold only facts. The code is behind the lazy imports, each of which
 * the build makes a file of its own.
 */
export interface Host extends HostTraits {
  /** The command that starts it. Absent only for the stand-in for all other agents. */
  program?: string;
  /** Where it keeps the user's own configuration. */
  folder(env: NodeJS.ProcessEnv): string;
  /** The path that shows that the user has it, relative to `folder`. Default: that folder. */
  sign?: string;
  /** A variable that it sets in the shells that it starts. */
  shellVariable?: string;
  /** The variable in those shells that names the conversation. */
  sessionVariable?: string;
  tools: ToolNames;
  /** For a host whose model calls tools from a script: the commands that such a call runs. */
  commandsIn?(tool: string, input: unknown): Call['commands'];
  reach: Record<CallKind, Reach>;
  /** For a call whose kind alone does not decide. */
  reachOf?(call: Call): Reach | undefined;
  /** The part of a result that one of its `options` would have kept from the agent. */
  beyondViewCap?(call: Call, output: string): string;
  /** Whether the agent can be identified, so that rclm may refer back to what it was shown. */
  refersBack: boolean;
  /** The flags of `rclm install` that it takes, each with its help. */
  options?: Record<string, string>;
  /** Set where every way in touches the user's commands or views, so that `install` does nothing without an option. */
  needsOption?: boolean;
  /** Set where only `rclm with` can give its process the variables of the start-up files. */
  isStartedByRclm?: boolean;
  /** The program that notes name for a recall, where that is not the launcher. */
  recallProgram?(env: NodeJS.ProcessEnv): string;
  /** What its hook must print to leave a call alone. Default: nothing. */
  unchanged?: string;
  hook?(): Promise<{ hook: Adapter }>;
  /** Says who reads the output of a command that its route has handed to the launcher. */
  route?(): Promise<{ route: Route }>;
  /** A script of its own beside the launcher, for a host that starts its shells through one. It is run by `bash -p`. */
  shellPrefix?: { name: string; script: string };
  /** The path of the one file to which it sends both of a command's streams, if it does not read a pipe. */
  outputFile?: RegExp;
  /** Lets the launcher see that a result will stay as it is, and answer without waiting for Node. */
  payloads?: {
    /** The payload's field that holds the result. Little may follow it. */
    resultField: string;
    /** Text near the start of each payload whose result the hook only records, whatever its size. */
    neverReplaced?: string[];
  };
  setup(): Promise<{ setup: HostSetup }>;
  /** How it frames its results in a request to the model, and how to start it through `rclm proxy`. */
  proxy?(): Promise<{ proxy: HostProxy }>;
  transcripts?: {
    places(env: NodeJS.ProcessEnv): Place[];
    /** Where it keeps conversations in a form that rclm cannot read, and what to tell the user about them. */
    unreadable?(env: NodeJS.ProcessEnv): { folders: string[]; problem: string };
    format(): Promise<{ format: Format }>;
  };
}

export const EVERYTHING: Host['reach'] = {
  shell: 'all',
  read: 'all',
  edit: 'all',
  search: 'all',
  list: 'all',
  other: 'all',
};

export const NOTHING: Host['reach'] = {
  shell: 'none',
  read: 'none',
  edit: 'none',
  search: 'none',
  list: 'none',
  other: 'none',
};

/** The help of `--allow-recall`, which means the same in every host that takes it. */
export const ALLOW_RECALL = 'add an allow rule for the recall command, and nothing else';
export const REWRITE = 'have a hook wrap commands in rclm run, where that changes no decision of the rules';
