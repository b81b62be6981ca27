// The words that people read for the names that the JSON holds.
import { findHost } from '../hosts/all.js';

export const hostTitle = (name: string): string => findHost(name)?.title ?? name;

/** A family that is not here is a rule's name, such as `pytest`. */
const FAMILY_TITLES = new Map([
  ['read', 'file reads'],
  ['edit', 'edits'],
  ['search', 'searches'],
  ['list', 'file lists'],
  ['other', 'other tools'],
  ['compound', 'lines of several commands'],
  ['small-answers', 'other short commands'],
  ['unknown', 'commands with no rule'],
  ['user-rule', 'your own rules'],
]);

export const familyTitle = (name: string): string => FAMILY_TITLES.get(name) ?? name;
