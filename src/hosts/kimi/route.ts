import type { Route } from '../route.js';
import { readByModel } from '../startup/reading.js';
import { onlySession } from '../startup/sessions.js';
import { kimi } from './host.js';

/** The host puts this before each line. A quote in the path is written `'\''`. */
const CHANGE_OF_FOLDER = /^cd '((?:[^']|'\\'')*)' && /;

export const route: Route = ({ script, env, cwd }) => {
  const [start, folder] = CHANGE_OF_FOLDER.exec(script) ?? [];
  if (!start) return undefined;
  // In another folder, the `cd` says which files the line's paths name.
  const line = folder === cwd ? script.slice(start.length) : script;
  return readByModel(kimi, line, onlySession(kimi.name, env));
};
