// Copies the parser and the grammars that outlines use. Compressed, a grammar takes a tenth of the room.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { LANGUAGES } from '../src/outline/languages.js';

const PACKAGE = 'node_modules/@vscode/tree-sitter-wasm';

export function copyGrammars(): void {
  mkdirSync('dist/grammars', { recursive: true });
  for (const path of ['LICENSE', 'wasm/tree-sitter.js', 'wasm/tree-sitter.wasm'])
    copyFileSync(`${PACKAGE}/${path}`, `dist/grammars/${basename(path)}`);
  for (const { grammar } of LANGUAGES) {
    const wasm = readFileSync(`${PACKAGE}/wasm/tree-sitter-${grammar}.wasm`);
    writeFileSync(`dist/grammars/${grammar}.wasm.gz`, gzipSync(wasm));
  }
}
