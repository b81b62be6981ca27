// Copies the parser and the grammars that outlines use. Compressed, a grammar takes a tenth of the room.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { LANGUAGES } from '../src/outline/languages.js';

const PACKAGE = 'node_modules/@vscode/tree-sitter-wasm';

/** From each project's own MIT licence. The package carries only that of its packager. */
const COPYRIGHTS: Record<string, string> = {
  'tree-sitter': '2018-2024 Max Brunsfeld',
  python: '2016 Max Brunsfeld',
  typescript: '2017 Max Brunsfeld',
  tsx: '2017 Max Brunsfeld',
  go: '2014 Max Brunsfeld',
  rust: '2017 Maxim Sokolov',
};

export function copyGrammars(): void {
  mkdirSync('dist/grammars', { recursive: true });
  for (const name of ['tree-sitter.js', 'tree-sitter.wasm'])
    copyFileSync(`${PACKAGE}/wasm/${name}`, `dist/grammars/${name}`);
  const licence = readFileSync(`${PACKAGE}/LICENSE`, 'utf8');
  const holders = Object.entries(COPYRIGHTS).map(([name, holder]) => `    Copyright (c) ${holder} (${name})\n`);
  writeFileSync('dist/grammars/LICENSE', licence.replace(/(?<=Copyright .*\n)/, holders.join('')));
  for (const { grammar } of LANGUAGES) {
    if (!COPYRIGHTS[grammar]) throw new Error(`add the copyright notice of the grammar ${grammar}`);
    const wasm = readFileSync(`${PACKAGE}/wasm/tree-sitter-${grammar}.wasm`);
    writeFileSync(`dist/grammars/${grammar}.wasm.gz`, gzipSync(wasm));
  }
}
