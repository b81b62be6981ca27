// A line of output as the ledger may store it. An error can quote a password, so only known words, small numbers, kinds
// of error and paths are kept: `fatal: password hunter2 was rejected` is stored as `fatal: password *** was rejected`.
import { constants } from 'node:os';
import { HIDDEN, safeArgument } from '../archive/safe-words.js';

const WORDS = new Set(
  `a aborted access address allowed already an and are argument arguments assert assertion assertions assignable at
  attribute authentication bad be been before broken but by call can cannot can't case cases changed character class
  collected collecting command compilation compile configuration conflict connect connection could crashed declared
  defined denied deselected did directory do does duplicate duration e empty end equal err error errors example examples
  exception exist exists exit exited expect expected fail failed failing failure failures false fatal fault field file
  files filtered find finished for forbidden found from function got has have host ignored import in index input invalid
  is it key killed left line load match matches measured memory method mismatch mismatched missing module must name named
  no none not null number object of ok on only open operation option or out package panic panicked parse pass passed
  passing password pending permission property ran range read received reference refused rejected replace repository
  required resolve result right run runs seconds segmentation skip skipped status string success successful such suite
  suites supported symbol syntax table test tests than that the this timed timeout to todo token too total traceback true
  type types unable unauthorized undefined unexpected unknown unresolved unused use used value variable warning warnings
  was were with without xfailed xpassed`.split(/\s+/),
);
/** `KeyError`, `java.io.IOException`, `TS2345`, `E0308`. */
const KIND_OF_ERROR = /^(?:[a-z.]{0,60}(?:[A-Z]{1,4}[a-z]{0,15}){0,5}(?:Error|Exception|Warning)|[A-Z]{1,3}\d{3,4})$/;
/** A count or a duration: `1234`, `0.31s`, `12ms`. */
const QUANTITY = /^\d{1,4}(?:\.\d{1,3})?m?s?$/;
/** A line and a column after a path. */
const PLACE = /(?::\d{1,6}){1,2}$/;
const WORD = /[^\s,;()[\]<>"`=]+/g;
const EDGES = /^(['*_-]*)(.*?)(['*_.:!?-]*)$/s;
const HIDDEN_RUN = /\*\*\*(?:[\s,;:.=]+\*\*\*)+/g;

export function safeMessage(line: string): string {
  const safe = line.replace(WORD, (token) => {
    const [, before = '', word = '', after = ''] = EDGES.exec(token) ?? [];
    return isKnown(word) ? token : `${before}${HIDDEN}${after}`;
  });
  return safe.replace(HIDDEN_RUN, HIDDEN).replace(/^[\s=]+|[\s=]+$/g, '');
}

function isKnown(word: string): boolean {
  if (!/[\p{L}\d]/u.test(word) && word.length <= 3) return true;
  if (
    WORDS.has(word.toLowerCase()) ||
    KIND_OF_ERROR.test(word) ||
    Object.hasOwn(constants.errno, word) ||
    QUANTITY.test(word)
  )
    return true;
  const bare = word.replace(PLACE, '');
  return safeArgument(bare) === bare;
}
