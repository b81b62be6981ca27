// Holds the layout of src/: imports point down, and only hosts/ knows the hosts.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tokenizer } from 'acorn';
import { transformSync } from 'esbuild';
import { expect, it } from 'vitest';
import { HOSTS } from '../src/hosts/all.js';
import { ROOT } from './support/sandbox.js';

const HELPERS = '*.ts';
/** From the top down. A folder or file of src/ may import from its own row and from those below it. */
const LAYERS = [
  ['bin', 'main', 'index'],
  ['commands', 'library', 'protocol'],
  ['capture', 'proxy', 'compact', 'report', 'shells', 'outline'],
  ['hosts'],
  ['wire'],
  ['shorten', 'surroundings', 'housekeeping'],
  ['conversation', 'ledger', 'reduce', 'deliver', 'select', 'readers', 'unwrap', 'plan'],
  ['archive', 'stats', 'settings', 'rules'],
  // A file directly in src/ that no other row names is a small helper, such as attempt.ts.
  [HELPERS],
  ['model'],
];

const SOURCE = join(ROOT, 'src');
const FILES = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
const textOf = (file) => readFileSync(join(SOURCE, file), 'utf8');
const partOf = (file) => file.split('/')[0].replace(/\.ts$/, '');
const hostOf = (file) => HOSTS.find(({ name }) => file.startsWith(`hosts/${name}/`))?.name;

function layerOf(file) {
  const rowOf = (part) => LAYERS.findIndex((parts) => parts.includes(part));
  const row = rowOf(partOf(file));
  return row < 0 && !file.includes('/') ? rowOf(HELPERS) : row;
}

const IMPORT = /(?:^(?:import|export)( type)?\b[^;']*? from |\b(import|require)\()'(\.[^']*)\.js'/gm;
const IMPORTS = FILES.flatMap((from) =>
  [...textOf(from).matchAll(IMPORT)].map(([, isType, isLazy, path]) => ({
    from,
    to: `${join(dirname(from), path)}.ts`,
    runsAtLoad: !isType && !isLazy,
  })),
);
const listed = (imports) => imports.map(({ from, to }) => `${from} imports ${to}`);

it('gives each folder a place', () => {
  expect(IMPORTS.length).toBeGreaterThan(FILES.length);
  expect([...new Set(FILES.filter((file) => layerOf(file) < 0).map(partOf))]).toEqual([]);
});

it('lets no import point up', () => {
  expect(listed(IMPORTS.filter(({ from, to }) => layerOf(to) < layerOf(from)))).toEqual([]);
});

it('lets no folders import each other, directly or in a ring', () => {
  const between = IMPORTS.map(({ from, to }) => ({ from: partOf(from), to: partOf(to) })).filter(
    ({ from, to }) => from !== to,
  );
  expect(rings(between)).toEqual([]);
});

it('lets no files load each other in a ring', () => {
  expect(rings(IMPORTS.filter(({ runsAtLoad }) => runsAtLoad))).toEqual([]);
});

it("lets only the registry import from a host's folder", () => {
  const reachingIn = IMPORTS.filter(({ from, to }) => hostOf(to) && hostOf(to) !== hostOf(from));
  expect(listed(reachingIn.filter(({ from }) => from !== 'hosts/registry.ts'))).toEqual([]);
});

it('has no code outside hosts/ that depends on which host it is', () => {
  // "other" is also a kind of call, and a terminal has a cursor.
  const names = HOSTS.map(({ name }) => name).filter((name) => name !== 'other');
  const inIdentifier = new RegExp(`(?<![a-z])(?:${names.filter((name) => name !== 'cursor').join('|')})(?![a-z])`);
  const wholeStrings = [...names, ...HOSTS.flatMap((host) => [host.shellVariable, host.sessionVariable])];
  const found = FILES.filter((file) => partOf(file) !== 'hosts' && !file.includes('.generated.')).flatMap((file) => {
    // Help, examples and comments may speak of a host, so only identifiers and whole strings count.
    const tokens = [
      ...tokenizer(transformSync(textOf(file), { loader: 'ts' }).code, { ecmaVersion: 'latest', sourceType: 'module' }),
    ];
    const named = tokens.filter(({ type, value }) =>
      type.label === 'name'
        ? inIdentifier.test(value.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase())
        : type.label === 'string' && wholeStrings.includes(value),
    );
    return named.map(({ value }) => `${file}: ${value}`);
  });
  expect(found).toEqual([]);
});

/** One ring for each edge that closes one. */
function rings(edges) {
  const found = new Set();
  const done = new Set();
  const visit = (node, path) => {
    if (path.includes(node)) found.add([...path.slice(path.indexOf(node)), node].join(' > '));
    if (path.includes(node) || done.has(node)) return;
    for (const { from, to } of edges) if (from === node) visit(to, [...path, node]);
    done.add(node);
  };
  for (const { from } of edges) visit(from, []);
  return [...found];
}
