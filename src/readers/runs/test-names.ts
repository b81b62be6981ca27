// Reads a test's name from a line about it. Runners spell one name in several ways, even within one run.
import { groupBy } from '../../group-by.js';
import { anyOf, LOCATION } from '../signals.js';
import type { RunLine } from './roles.js';

const STATUS_WORD = /FAIL(?:ED|URE)?|ERROR|TIMEOUT|SIG[A-Z]+|RUN|CONT|NAME|Failed|fail/.source;
const OPENING = anyOf(
  /^==> X |^\[-\]|^\d+\/\d+ (?=\S+\.test\.)|^[\s_=●✖✘✗×✕⨯❌*#-]+/,
  new RegExp(`^(?:[[(] *(?:${STATUS_WORD}|info|error|gw\\d+| *[\\d.]+[s%]) *[\\])]:?|(?:${STATUS_WORD}):?(?= ))`),
  /^(?:not ok \d+(?: -)?|\d+\)|\( *\d+\/\d+\)|\d+:\d\d [-+~\d ]+:|rspec \S+ #|\d+(?= \S+:\d+:\d+ ›)|test(?= \S+ \.\.\.))/,
);
const CLOSING = anyOf(
  /[\s_=─:-]+$/,
  /(?: -- Time elapsed.*| <<< \w+!| stdout| \[E\]| \(FAILED - \d+\)|\[ *\d+%\]| \*\*\* FAILED \*\*\*.*)$/,
  /(?: ?\.{3})? (?:FAIL(?:ED)?|ERROR)$| \| FAIL \|$| => \S+:\d+:\d+$| \(\w+\|\w+\)$/,
  / [([]?[\d.]+ ?(?:m?s|seconds)[)\]]?$/,
);
/** `Test "adds tax" failed`, `Test Case '-[Cart testTax]' started`. */
const SAID_OF = /\bTest(?: Case)? (?:"(.+?)"|'(.+?)'|(\w+\(.*?\))) /;
/** `test_tax:FAIL: Expected 1 Was 2`, `Cart.adds tax  0.01s munit.FailException: …`, `cart.test.tax...expected 1`. */
const BEFORE_MESSAGE = /:FAIL: | [\d.]+s (?=[\w.]+(?:Exception|Error))|(?<=\w)\.{3}(?=expected )/;
/** Decorations come in layers, such as `[gw1] [ 50%] FAILED name`, and no line has more. */
const MAX_LAYERS = 8;
const FIRST_NAMES = 20;

export interface NamedLine {
  name: string;
  /** What the same line says went wrong. */
  message?: string;
}

export function readName(line: RunLine): NamedLine {
  const [, ...spellings] = SAID_OF.exec(line.body) ?? [];
  const said = spellings.find(Boolean);
  if (said) return { name: said, message: afterLocation(line.body) };

  const isListed = line.role === 'listed' && /^[A-Z]/.test(line.body);
  const parting = (isListed ? / - / : BEFORE_MESSAGE).exec(line.body);
  let name = line.body.slice(0, parting?.index);
  for (let layer = 0; layer < MAX_LAYERS; layer++) name = name.replace(OPENING, '').replace(CLOSING, '');
  return { name, message: parting ? line.text.slice(parting.index + parting[0].length) : undefined };
}

function afterLocation(body: string): string | undefined {
  const place = LOCATION.exec(body);
  return place ? body.slice(place.index + place[0].length).replace(/^: /, '') : undefined;
}

/** The end of a name, which all its spellings share: `test_tax[3]` of `a.py::Cart::test_tax[3]` and `Cart.test_tax[3]`. */
export function ownPart(name: string): string {
  const [, title = name, parameters = ''] = /^(.*?)(\[.*\])?$/.exec(name) ?? [];
  const last = title.split(/::| [>›] /).at(-1) ?? '';
  const file = /(?:^| )(\S+\.(?:py|[cm]?[jt]sx?))$/.exec(last)?.[1];
  if (file) return file;
  const identifier =
    /^(\w+) \([\w.]+\)$/.exec(last) ?? /^(?:ERROR at \w+ of |\[doctest\] )?(?:\S+[.#])?(\S+)$/.exec(last);
  return (identifier?.[1] ?? last) + parameters;
}

/** The first 20 of some failed tests, and as many more as it takes to have 20 that are not variants of one test. */
export function firstNamed<T>(tests: readonly T[], nameOf: (test: T) => string | undefined): T[] {
  const functions = groupBy(tests, (test) => nameOf(test)?.replace(/\[.*/, '') ?? test);
  const firstOfEach = [...functions.values()].slice(0, FIRST_NAMES).map(([first]) => first as T);
  return [...tests.slice(0, FIRST_NAMES), ...firstOfEach];
}

/** The file or suite that a name holds, for counting the tests that are not named. */
export function suiteOf(name: string): string | undefined {
  if (/^\S+\.py$/.test(name)) return name;
  const inBrackets = /\(([\w.]+?)(?:\.[A-Z]\w*)?(?:\.test\w*)?\)$/.exec(name)?.[1];
  return inBrackets ?? /^(.+?)(?:::| [>›] )/.exec(name)?.[1] ?? /^(\S+)(?:\/\S+|[.#]\w+)$/.exec(name)?.[1];
}
