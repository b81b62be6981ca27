import { normalize } from 'node:path';
import { quoteFor } from '../quote.js';

/** Quotes a word only where it must, since users read these commands and hosts match their rules against them. */
export const shellWord = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoteFor('bash', word));

export const recallCommandOf = (launcher: string): string => `${shellWord(normalize(launcher))} recall`;
