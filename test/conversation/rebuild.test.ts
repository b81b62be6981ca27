import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createAgent, numbered, source, text } from './agent.js';
import { createReader } from './follows-pointers.js';

const NAMES = ['a.js', 'b.js'];
/** Lines that come many times, as in real code. */
const COMMON = ['', '}', '\treturn value;'];
const original = (name) => source(80, name[0]).map((line, at) => COMMON[at % 9] ?? `${'\t'.repeat(at % 3)}${line}`);

const place = {
  who: fc.nat(1),
  file: fc.constantFrom(...NAMES),
  at: fc.nat(70),
  count: fc.integer({ min: 1, max: 70 }),
};
const step = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({ is: fc.constant('read'), how: fc.constantFrom('cat', 'sed', 'nl', 'tool'), ...place }),
  },
  {
    weight: 5,
    arbitrary: fc.record({
      is: fc.constantFrom('change', 'insert', 'delete', 'paste', 'copy', 'revert', 'format'),
      how: fc.constantFrom('edit', 'write', 'patch', 'here-document', 'unseen'),
      ...place,
    }),
  },
  { weight: 1, arbitrary: fc.record({ is: fc.constant('compact'), ...place }) },
);

/** Where a change starts, how many lines it takes out, and what it puts there. */
function changeOf({ is, file, at, count }, files, turn) {
  const lines = files[file];
  const fresh = source(1 + (count % 20), `turn${turn}_`);
  const formatted = lines.map((line, index) => (index % 11 === at % 11 ? line.replaceAll("'", '"') : line));
  return {
    change: [at, 1 + (count % 5), fresh],
    insert: [at, 0, fresh],
    delete: [at, 1 + (count % 5), []],
    paste: [at, 0, files['a.js'].slice(0, count)],
    copy: [0, lines.length, files[NAMES.find((name) => name !== file)]],
    revert: [0, lines.length, original(file)],
    format: [0, lines.length, formatted],
  }[is];
}

function change({ agent, reader }, { how, file }, lines, [at, removed, added]) {
  const now = lines.toSpliced(at, removed, ...added);
  const [above, gone] = [lines.slice(Math.max(at - 1, 0), at), lines.slice(at, at + removed)];
  const edit = (input) => agent.call({ kind: 'edit', tool: 'Edit', input }, 'Done.');
  const signed = (sign, some) => text(some.map((line) => sign + line));
  if (how === 'edit')
    edit({ file_path: file, old_string: text([...above, ...gone]), new_string: text([...above, ...added]) });
  if (how === 'patch')
    edit(
      `*** Begin Patch\n*** Update File: ${file}\n@@\n${signed(' ', above)}${signed('-', gone)}${signed('+', added)}*** End Patch`,
    );
  if (how === 'write') edit({ file_path: file, content: text(now) });
  if (how === 'here-document') agent.run(`cat > ${file} <<'EOF'\n${text(now)}EOF`, '');
  if (how === 'edit' || how === 'patch') reader.wrote(file, [...above, ...added], false);
  else if (how !== 'unseen') reader.wrote(file, now, how === 'write');
  return now;
}

function read({ agent, reader }, { how, file, at, count }, lines) {
  const first = how === 'cat' ? 1 : at + 1;
  const asked = how === 'cat' ? lines : lines.slice(at, at + count);
  if (asked.length < 2) return;
  const range = `sed -n '${first},${at + count}p'`;
  const shown = {
    cat: () => agent.run(`cat ${file}`, text(asked)),
    sed: () => agent.run(`${range} ${file}`, text(asked)),
    nl: () => agent.run(`nl -ba ${file} | ${range}`, numbered(asked, first)),
    tool: () => agent.read(file, asked, first),
  }[how]();
  expect(reader.rebuild(file, shown, first, how === 'nl' || how === 'tool'), shown).toEqual(asked);
}

it('lets an agent that follows every pointer rebuild each read, with the right line numbers', () => {
  const used = { numbers: 0, anchors: 0, ownText: 0 };
  fc.assert(
    fc.property(fc.array(step, { minLength: 15, maxLength: 30 }), (steps) => {
      const files = Object.fromEntries(NAMES.map((name) => [name, original(name)]));
      const agents = [0, 1].map(() => ({ agent: createAgent({ thins: true }), reader: createReader() }));
      for (const [turn, each] of steps.entries()) {
        const { is, who, file } = each;
        if (is === 'read') read(agents[who], each, files[file]);
        else if (is !== 'compact') files[file] = change(agents[who], each, files[file], changeOf(each, files, turn));
        else {
          agents[who].agent.compact();
          agents[who].reader.forget();
        }
      }
      for (const { reader } of agents) for (const kind in used) used[kind] += reader.used[kind];
    }),
    { seed: 5, endOnFailure: true, numRuns: 120 },
  );
  expect(used.numbers).toBeGreaterThan(80);
  expect(used.ownText).toBeGreaterThan(40);
  expect(used.anchors).toBeGreaterThan(3);
});
