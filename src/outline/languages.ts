import { GO } from './go.js';
import { JAVASCRIPT } from './javascript.js';
import { PYTHON } from './python.js';
import { RUST } from './rust.js';
import type { Visits } from './visit.js';

export interface Language {
  name: string;
  /** The tree-sitter grammar that parses it. The build copies each one named here. */
  grammar: string;
  extensions: RegExp;
  /** For a script without an extension, the program in its first line. */
  interpreter?: RegExp;
  visits: Visits;
}

export const LANGUAGES: Language[] = [
  {
    name: 'Python',
    grammar: 'python',
    extensions: /^\.py[iw]?$/i,
    interpreter: /^#!.*\b(?:python|uv run)/,
    visits: PYTHON,
  },
  // Where there is no JSX, `<T>value` is a cast.
  { name: 'TypeScript', grammar: 'typescript', extensions: /^\.[cm]?ts$/i, visits: JAVASCRIPT },
  {
    name: 'JavaScript',
    grammar: 'tsx',
    extensions: /^\.[cm]?(?:jsx?|tsx)$/i,
    interpreter: /^#!.*\b(?:node|deno|bun|tsx)\b/,
    visits: JAVASCRIPT,
  },
  { name: 'Go', grammar: 'go', extensions: /^\.go$/i, visits: GO },
  { name: 'Rust', grammar: 'rust', extensions: /^\.rs$/i, visits: RUST },
];
