import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';

/** The folder of the built program. Each bundle's banner defines it. */
declare const RCLM_DIST: string;

const pathOf = (name: string): string => join(RCLM_DIST, 'grammars', name);

/** The root of the text's syntax tree. Text that does not fit the grammar is in nodes of the type `ERROR`. */
export async function parse(text: string, grammar: string): Promise<TreeSitter.Node> {
  // The parser is a file of its own, so that no other command loads it.
  const { Language, Parser }: typeof TreeSitter = createRequire(pathOf('.'))(pathOf('tree-sitter.js'));
  // Node would not exit before V8 had optimised the grammar, which takes longer than parsing a usual file.
  setFlagsFromString('--liftoff-only');
  await Parser.init();
  const language = await Language.load(gunzipSync(readFileSync(pathOf(`${grammar}.wasm.gz`))));
  const parser = new Parser().setLanguage(language);
  const tree = parser.parse(text);
  // Bytecode that is saved at exit is valid only under the flags of the next start.
  setFlagsFromString('--no-liftoff-only --wasm-tier-up --wasm-dynamic-tiering');
  if (!tree) throw new Error('the parser gave up');
  return tree.rootNode;
}
