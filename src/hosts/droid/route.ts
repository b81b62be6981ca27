import type { Route } from '../route.js';
import { readByModel } from '../startup/reading.js';
import { onlySession } from '../startup/sessions.js';
import { droid } from './host.js';

export const route: Route = ({ script, env }) => readByModel(droid, script, onlySession(droid.name, env));
