// What a line of terminal output says, as plain text. Codes and redraws go only where they carry no meaning.

import stripAnsi from 'strip-ansi';
import { TERMINAL_COMMAND } from './lines.js';
import { lastStates } from './redraws.js';

const CONTROL = /[\x1b\r\x08]/;
/** A manual page makes a letter bold or underlined by typing over it. */
const OVERSTRIKE = /_\x08(?=[^\x08])|([^\x08])\x08(?=\1)/g;
const LINK_START = /\x1b\]8;[^;\x07\x1b]*;([^\x07\x1b]+)(?:\x07|\x1b\\)/g;
const LINK_END = /\x1b\]8;;(?:\x07|\x1b\\)/;
const LINK = new RegExp(`${LINK_START.source}(.{0,1000}?)${LINK_END.source}`, 'g');
const CURSOR_FORWARD = /\x1b\[(\d{0,3})C/g;
const CURSOR_TO_COLUMN = /\x1b\[(?:[2-9]|\d{2,3})G/g;
const STRUCK_OUT = /\x1b\[9m([^\x1b]+)/g;
/** Git's word diff puts the old word in red straight before the new one in green. */
const REPLACED_WORD = /\x1b\[31m([^\x1b]+)\x1b\[m\x1b\[32m([^\x1b]+)\x1b\[m/g;
/** A dot that is a status light: its colour is all that it says. */
const WARNING_LIGHT = /\x1b\[(?:[01];)?[39]([13])m([●⬤■◉])(?=\s?\x1b)/g;

/**
 * One raw line, without its newline, as the text that it says. The result has several lines where carriage returns
 * part rows of data, and never ends in a carriage return. Source must not go through here: its bytes are its meaning.
 */
export function screenText(line: string): string {
  if (!CONTROL.test(line)) return line;
  return lastStates(line, withoutCodes).join('\n');
}

function withoutCodes(drawn: string): string {
  const text = drawn.includes('\x08') ? drawn.replace(OVERSTRIKE, '') : drawn;
  if (!text.includes('\x1b')) return text;
  const spelledOut = text
    .replace(LINK, (_, address: string, label: string) => withAddress(label, address))
    .replace(LINK_START, '<$1> ')
    .replace(TERMINAL_COMMAND, '')
    .replace(CURSOR_FORWARD, (_, columns: string) => ' '.repeat(Number(columns || 1)))
    .replace(CURSOR_TO_COLUMN, ' ')
    .replace(STRUCK_OUT, '~~$1~~')
    .replace(REPLACED_WORD, '[-$1-]{+$2+}')
    .replace(WARNING_LIGHT, (_, colour: string, dot: string) => `${dot}(${colour === '1' ? 'red' : 'yellow'})`);
  return stripAnsi(spelledOut);
}

/** A link's address is left out only where its label spells it, or names the local file that it opens. */
function withAddress(label: string, address: string): string {
  const said = stripAnsi(label).trim();
  const fileName = said.replace(/(?::\d+)+$/, '').replace(/^\.\//, '');
  const namesFile = address.startsWith('file://') && fileName !== '' && address.includes(`/${encodeSpaces(fileName)}`);
  return said.includes(address) || namesFile ? label : `${label} <${address}>`;
}

const encodeSpaces = (path: string): string => path.replace(/^\//, '').replaceAll(' ', '%20');
