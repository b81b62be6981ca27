import { describe, expect, test } from 'vitest';
import { spellOutColours } from '../../src/unwrap/colours.js';
import { overdrawnLines } from '../../src/unwrap/redraws.js';
import { screenText } from '../../src/unwrap/terminal.js';

const link = (address, label) => `\x1b]8;;${address}\x1b\\${label}\x1b]8;;\x1b\\`;
const said = (lines) => spellOutColours(lines).map(screenText);

describe('one line', () => {
  test.each([
    ['plain  text ', 'plain  text '],
    ['a Windows line\r', 'a Windows line'],
    ['\x1b[1;31merror\x1b[0m: no such table', 'error: no such table'],
    ['N\bNA\bAM\bME\bE _\bf_\bi_\bl_\be', 'NAME file'],
    ['name\x1b[3Cvalue', 'name   value'],
    ['\x1b]0;a title\x07ready', 'ready'],
    ['\x1b]8;;https://a.test/7\x07a label that wraps', '<https://a.test/7> a label that wraps'],
    ['price \x1b[9m30\x1b[29m 25', 'price ~~30~~ 25'],
    ['limit = \x1b[31m30\x1b[m\x1b[32m60\x1b[m', 'limit = [-30-]{+60+}'],
    ['\x1b[31m●\x1b[0m mailer', '●(red) mailer'],
    [`see ${link('https://a.test/7', 'the preview')}`, 'see the preview <https://a.test/7>'],
    [link('https://a.test/7', 'https://a.test/7'), 'https://a.test/7'],
    [link('file://box/srv/my%20app/a.c', 'my app/a.c:3'), 'my app/a.c:3'],
  ])('%j says %j', (raw, text) => expect(screenText(raw)).toBe(text));

  test.each([
    ['Receiving:  5% (1/20)\rReceiving: 50% (10/20)\rReceiving: 100% (20/20), done.', 2],
    ['\rread 100 rows\rread 200 rows\rread 300 rows', 1],
    ['⠋ building\r⠙ building\r⠹ building', 1],
    ['copy 1/3\rerror: disk 2 is slow\rcopy 2/3\rcopy 3/3', 2],
  ])('progress keeps the last state of each message: %j', (raw, count) => {
    expect(screenText(raw).split('\n')).toHaveLength(count);
    expect(screenText(raw).endsWith(raw.split('\r').at(-1))).toBe(true);
  });

  test.each([
    'ann,10:00,5\rann,10:01,7\rann,10:02,9',
    'load 45%\rload 30%\rload 50%',
    'disk1 10%\rdisk2 20%\rdisk3 30%',
    '1/2/2027 paid 30\r1/3/2027 paid 45',
    '7\t10%\r8\t20%',
  ])('rows of data all stay: %j', (raw) => expect(screenText(raw)).toBe(raw.replaceAll('\r', '\n')));
});

describe('beside other lines', () => {
  const hunk = '\x1b[36m@@ -1,2 +1,2 @@\x1b[m';

  test('a word diff marks a word that was only removed or only added', () => {
    expect(said([hunk, 'do \x1b[31mnot\x1b[m retry', '\x1b[32mthen stop\x1b[m']).slice(1)).toEqual([
      'do [-not-] retry',
      '{+then stop+}',
    ]);
  });

  test('a diff of whole lines gets no marks', () => {
    expect(said([hunk, '\x1b[31m-a\x1b[m', '\x1b[32m+\x1b[m\x1b[32mb\x1b[m']).slice(1)).toEqual(['-a', '+b']);
  });

  test('a row says its colour only where no word does', () => {
    const rows = ['\x1b[32mapi\x1b[0m', '\x1b[31mmailer\x1b[0m', '\x1b[32mweb\x1b[0m', '\x1b[31mdb failed\x1b[0m'];
    expect(said(rows)).toEqual(['api', 'mailer (red)', 'web', 'db failed']);
  });

  test('a line that the cursor went back over goes only if it is said again', () => {
    const raw = ['layer a 10%', 'pulled base', '\x1b[2Alayer a 90%'];
    expect([...overdrawnLines(raw, raw.map(screenText))]).toEqual([0]);
  });
});
