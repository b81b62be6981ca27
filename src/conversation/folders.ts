// One folder for each conversation, named after its session.
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../archive/layout.js';
import {
  allStateFolders,
  changeTimeOf,
  existingStateFolders,
  readPrivateFile,
  writableStateFolder,
  writePrivateFile,
} from '../archive/private-files.js';
import { projectOf } from '../archive/project.js';
import { attempt } from '../attempt.js';
import type { Settings } from '../settings/settings.js';
import type { SentResult } from './conversation.js';
import { KEY_LENGTH, newKey } from './prints.js';

/** The format's version is in the name. */
export const CONVERSATIONS = 'conversations-v2';
export const ABOUT = 'about.json';
const KEY = 'key';
const MAX_CONVERSATIONS = 200;
const MAX_NAME = 200;

/** The user's prompt that a call answers, in a host that lets the user take prompts back without an event. */
export interface Turn {
  id: string;
  /** Whether the agent's context provably still holds that earlier turn. */
  follows(earlier: string): boolean;
}

/**
 * Reads a host's own record of what its model was given, from the bookmark that the last call returned. `restarts` says
 * that the context was compacted or rolled back before these results.
 */
export type Proof = (bookmark: string | undefined) => { bookmark: string; restarts?: boolean; results: SentResult[] };

export interface Home {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  session: string;
  settings: Settings;
  turn?: Turn;
  /** With it, only what the host's record holds counts as shown. */
  proof?: Proof;
}

export interface StoredConversation {
  folder: string;
  session: string;
  project: string;
  /** The time of its last call. */
  time: number;
}

/** No two sessions share a name, even where letter case is ignored. */
function nameOf(session: string): string {
  const escaped = session.replace(/[^a-z\d-]/g, (character) => `_${character.charCodeAt(0).toString(36)}_`);
  return escaped.length <= MAX_NAME ? `s${escaped}` : digestOf(Buffer.from(session));
}

/** The conversation's folder, made ready for a call. Undefined when no state can be written. */
export function openFolder({ env, cwd, session }: Home): string | undefined {
  const root = writableStateFolder(env, CONVERSATIONS);
  if (!root) return undefined;
  const folder = join(root, nameOf(session));
  if (!existsSync(join(folder, ABOUT))) {
    for (const oldest of foldersIn([root]).slice(MAX_CONVERSATIONS - 1))
      attempt(() => rmSync(oldest.folder, { recursive: true }));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writePrivateFile(join(folder, ABOUT), JSON.stringify({ session, project: projectOf(cwd) }));
  }
  const now = new Date();
  utimesSync(folder, now, now);
  return folder;
}

/** The key of the conversation's prints. Losing it is safe: older prints then match nothing. */
export function keyOf(folder: string): string {
  const path = join(folder, KEY);
  // Of parallel calls, only the first makes one.
  if (!existsSync(path)) attempt(() => writeFileSync(path, newKey(), { flag: 'wx', mode: 0o600 }));
  const stored = attempt(() => readPrivateFile(path).toString());
  if (stored?.length === KEY_LENGTH) return stored;
  const key = newKey();
  writePrivateFile(path, key);
  return key;
}

/** Where the conversation may have state, in the state folder and in its stand-in. Nothing is created. */
export function possibleFolders({ env, session }: Home): string[] {
  return existingStateFolders(env, CONVERSATIONS).map((root) => join(root, nameOf(session)));
}

/** Newest first. */
export function listConversations(env: NodeJS.ProcessEnv): StoredConversation[] {
  return foldersIn(allStateFolders(env, CONVERSATIONS)).flatMap(({ folder, time }) => {
    const { session, project } = Object(attempt(() => JSON.parse(readPrivateFile(join(folder, ABOUT)).toString())));
    return typeof session === 'string' ? [{ folder, time, session, project }] : [];
  });
}

function foldersIn(roots: readonly string[]): { folder: string; time: number }[] {
  return roots
    .flatMap((root) => readdirSync(root).map((name) => join(root, name)))
    .map((folder) => ({ folder, time: changeTimeOf(folder) }))
    .sort((a, b) => b.time - a.time);
}
