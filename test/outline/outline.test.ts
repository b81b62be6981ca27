import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { outline } from '../../src/outline/outline.js';

/** In each sample, the lines that the outline must show start with "+". */
const SAMPLES = {
  'a.py': String.raw`
 """Docs.
 def in_docstring():
 """
+import os
+from a import (
+    b,  # (
+)
+try:
+    import fast
 except ImportError:
     fast = None
+TEXT = '''
 class InString:
 '''
+@route("/x)",
+       methods=["GET"])
+async def handler(
+    a: dict[str, int] = {"k": 1},
+) -> "T":
     def nested():
         return "\"" + \
 "def continued():"
     text = """
 def in_body_string():
 """
+class Outer(Base):
+    size: int = 0
+    class Inner:
+        def method(self): return (
             1)
 # def commented():
+    def after(self):
         pass
 if __name__ == "__main__":
     result = handler()`,
  'a.tsx': `
+import {
+  a,
+} from './a'
 /* function commented() { */
+const pattern = /[/{'"]/g
+const list = [
   1,
 ] as const
+const page = ~
 function inTemplate() { #{a ? ~}~ : '{'}
 ~
+export function overload(a: 1): {
+  b: 2
+};
+export async function load<
+  T extends { id: string },
+>(
+  id: T,
+): Promise<{ ok: true }> {
   function nested() {}
   return a / 2 + '/{'
 }
+export const View = ({
+  user,
+}: Props) => (
   <p>Don't {user.map((x) => (<a>see https://example.com</a>))} :)</p>
 )
+@Component({ a: 1 })
+export default class Store<T> extends Base<{ a: 1 }> {
+  #items = new Map<string, T>()
+  @Input()
+  handle = async (event: Event) => {
     this.run()
   };
+  *[Symbol.iterator]() {
     yield 1
   }
 }
+namespace Deep {
+  export interface Shape {
+    area(): number
   }
 }
+module.exports = {
   port: 80,
+  start(port) {
     listen(port)
   },
 }
+describe('suite', () => {
   const value = 1
+  it('works', () => {
     expect(value)
   })
 })`
    .replaceAll('~', '`')
    .replaceAll('#{', '${'),
  'a.go': `
+package main
+import (
+	"fmt"
+)
+var text = \`
 func inString() {
 \`
+type (
+	Pair[K comparable] struct {
 		key K
 	}
+	Reader interface {
+		Read(p []byte) (int, error)
 	}
 )
 /* func commented() { */
+func (p *Pair[K]) Walk(
+	visit func(any),
+) interface{ Done() } {
 	fmt.Println('{', "}")
 	type local struct{}
 }
+func last() {}`,
  'a.rs': String.raw`
+use std::{
+    fmt,
+};
 /* outer /* inner */ fn commented() { */
+const TEXT: &str = r#"
 fn in_string() { "
 "#;
+#[derive(Debug)]
+pub(crate) struct Parser<'a> {
     text: &'a str,
 }
+pub mod inner {
+    impl<'a, T> Trait<T> for Parser<'a>
+    where
+        T: Copy,
+    {
+        type Item = char;
+        pub const unsafe fn next(
+            &'a self,
+        ) -> [u8; 2] {
             fn nested() {}
             ['{', '\'', '"']
         }
     }
 }
+macro_rules! make {
     () => { fn generated() {} };
 }
+extern "C" {
+    fn abs(x: i32) -> i32;
 }`,
};

const linesOf = (sample) => sample.slice(1).split('\n');
const sourceOf = (sample) => linesOf(sample).map((line) => line.slice(1));
const shownNumbers = (text) => [...text.matchAll(/^(\d+)\t/gm)].map((match) => Number(match[1]));

describe.each(Object.entries(SAMPLES))('%s', (file, sample) => {
  const wanted = linesOf(sample).flatMap((line, at) => (line.startsWith('+') ? [at + 1] : []));

  it('shows imports and signatures, and nothing else', async () => {
    const text = await outline(file, sourceOf(sample).join('\n'));
    expect(shownNumbers(text)).toEqual(wanted);
    expect(text).not.toContain('could not be parsed');
  });

  it('reads a byte-order mark and CRLF alike', async () => {
    expect(shownNumbers(await outline(file, `\uFEFF${sourceOf(sample).join('\r\n')}\r\n`))).toEqual(wanted);
  });

  it('accounts for every line once, with its own text, however broken the code is', async () => {
    const scraps = fc.array(fc.constantFrom(...sourceOf(sample), ''), { minLength: 1, maxLength: 40 });
    const accountsForAll = async (lines) => {
      const rebuilt = (await outline(file, `${lines.join('\n')}\n`))
        .replace(/^\[line \d+ could not be parsed.*\n/m, '')
        .split('\n')
        .slice(0, -1)
        .flatMap((line) => {
          const [, count, first] = /^\[(\d+) lines? omitted: (\d+)/.exec(line) ?? [];
          if (!count) return [line];
          return Array.from({ length: +count }, (_, at) => `${+first + at}\t${lines[+first + at - 1]}`);
        });
      expect(rebuilt).toEqual(lines.map((line, at) => `${at + 1}\t${line}`));
    };
    await fc.assert(fc.asyncProperty(scraps, accountsForAll), { seed: 1, numRuns: 40 });
  });
});

it('knows a script by its first line', async () => {
  expect(await outline('tool', '#!/usr/bin/env python3\ndef main():\n  pass\n')).toBe(
    '[1 line omitted: 1]\n2\tdef main():\n[1 line omitted: 3]\n',
  );
});

it('is not misled by a backtick or a quote in JSX text', async () => {
  const source = 'function A() {\n  return <p>Press ` or "</p>\n}\nexport function later() {\n}\n';
  expect(await outline('a.jsx', source)).toBe(
    '1\tfunction A() {\n[2 lines omitted: 2-3]\n4\texport function later() {\n[1 line omitted: 5]\n',
  );
});

it('says so when a syntax error may hide a declaration', async () => {
  expect(await outline('a.ts', 'function a() {\n  if (x) {\n}\nfunction b() {\n}\n')).toMatch(
    /could not be parsed.*\n$/,
  );
});

it('clips a minified line', async () => {
  expect(await outline('a.js', `const a = "${'x'.repeat(5000)}"`)).toMatch(
    /^1\tconst a = "x{389}\[4612 chars omitted\]\n$/,
  );
});

it('survives deep nesting', async () => {
  expect(shownNumbers(await outline('a.rs', `${'mod a {\n'.repeat(20_000)}${'}'.repeat(20_000)}`))).toHaveLength(
    20_000,
  );
});
