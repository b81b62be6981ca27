// Lines of a run that no pattern knows: a test's prints, a script's progress, an unknown tool. They stay, as far as the
// budget goes, unless they repeat a template.
import { groupBy } from '../../group-by.js';
import type { Block, Tier } from '../../model/block.js';
import { runsOf } from '../../runs-of.js';
import { whole } from '../blocks.js';
import { clipped } from '../clip.js';
import { findOdd, templateOf } from '../odd.js';
import { ERROR_WORD, SUCCESS_WORD, TROUBLE_WORD } from '../signals.js';
import { stanzaStarts } from '../stanzas.js';
import type { Item } from './items.js';
import type { RunLine } from './roles.js';
import type { Run } from './run.js';

/** In order of preference. */
const SORTS = {
  vital: { tier: 'needed', reason: 'it is among the first distinct errors' },
  ending: { tier: 'needed', reason: 'the run ends with it' },
  trouble: { tier: 'may', reason: 'it speaks of trouble' },
  odd: { tier: 'may', reason: 'it is unlike the lines around it' },
  novel: { tier: 'may', reason: 'no rule knows it' },
  repeat: { tier: 'may', reason: 'it repeats the template of earlier lines' },
  flood: { tier: 'routine', reason: 'it repeats the template of many earlier lines' },
  library: { tier: 'routine', reason: "it is a library's frame" },
} as const satisfies Record<string, { tier: Tier; reason: string }>;
type Sort = keyof typeof SORTS;

const STANDING_OUT: readonly Sort[] = ['vital', 'trouble', 'odd'];

const SAMPLES_OF_A_TEMPLATE = 3;
/** With more lines of one template than this, they are progress and no answer. */
const FLOOD = 12;
/** So few lines are worth stretching the budget of a run that passed. More are a log. */
const BRIEF_LINES = 60;
const TRULY_RARE = 0.02;
/** A step of a log, or a run with no verdict, says in its last lines how it ended. */
const ENDING_LINES = 3;
/** Long text is chosen in paragraphs of at most this many lines. */
const PARAGRAPH_LINES = 12;
const LINE_LENGTH = 400;
const ANSWER_LINE_LENGTH = 4000;
/** A line of a diff is never a repeat, however like the others it is. */
const CHANGE = /^[<>+-](?![->=]{2})/;

export function textBlocks(texts: readonly Item[], run: Run, blockOver: (item: Item) => Block | undefined): Block[] {
  const sorts = sortLines(
    texts.flatMap(({ lines }) => lines.filter(({ role }) => role !== 'blank')),
    run,
  );
  const isBrief = [...sorts.values()].filter((sort) => SORTS[sort].tier !== 'routine').length <= BRIEF_LINES;
  const blocks = texts.flatMap((item) => {
    let sort: Sort = 'novel';
    const keyOf = (line: RunLine): Sort => {
      sort = sorts.get(line) ?? sort;
      return sort;
    };
    return runsOf(item.lines, keyOf).flatMap((stretch) => {
      const own = sorts.get(stretch[0] as RunLine) ?? 'novel';
      return paragraphsOf(stretch).map((paragraph) => ({
        sort: own,
        block: blockOfText(paragraph, own, run, isBrief, blockOver(item)),
      }));
    });
  });
  const order = Object.keys(SORTS);
  // What comes last is nearest to how the run ended.
  return blocks
    .reverse()
    .sort((a, b) => order.indexOf(a.sort) - order.indexOf(b.sort))
    .map(({ block }) => block);
}

function blockOfText(lines: readonly RunLine[], sort: Sort, run: Run, isBrief: boolean, heading?: Block): Block {
  const rows = lines.map((line) => clipped(line, run.budget === 'answer' ? ANSWER_LINE_LENGTH : LINE_LENGTH));
  const forms: Block['forms'] = [whole(rows, tierOf(sort, run, isBrief))];
  // What passing tests print is there because someone wants to see it, so it has the room that a failure would.
  const arePrints = run.hasPassed && isBrief && run.rules.some(({ output }) => output === 'tests');
  const budget = arePrints && run.budget === 'success' ? 'failure' : undefined;
  const mechanism = sort === 'library' ? 'stack-frames' : 'ranking';
  return { kind: 'text', lines, heading, reason: SORTS[sort].reason, budget, mechanism, forms };
}

function tierOf(sort: Sort, run: Run, isBrief: boolean): Tier {
  const { tier } = SORTS[sort];
  if (tier === 'routine' && run.isAnswer) return 'may';
  if (sort === 'flood' && run.isCut) return 'may';
  if (tier === 'may' && sort !== 'repeat' && isBrief && run.hasPassed) return 'should';
  return tier;
}

function paragraphsOf(lines: readonly RunLine[]): (readonly RunLine[])[] {
  const count = Math.ceil(lines.length / PARAGRAPH_LINES);
  const size = Math.ceil(lines.length / count);
  return Array.from({ length: count }, (_, at) => lines.slice(at * size, (at + 1) * size));
}

function sortLines(lines: readonly RunLine[], run: Run): Map<RunLine, Sort> {
  const odd = findOdd(lines.map(({ body }) => body));
  const templates = lines.map(wordsOf);
  const isOdd = new Set(odd.filter(({ rarity, nth }) => rarity <= TRULY_RARE && nth === 0).map(({ at }) => at));
  const totals = new Map<string, number>();
  for (const template of templates) totals.set(template, (totals.get(template) ?? 0) + 1);
  const ending = new Set(run.endings.flatMap((last) => last.slice(-ENDING_LINES)));
  const seen = new Map<string, number>();

  const sortOf = (line: RunLine, at: number): Sort => {
    const template = templates[at] as string;
    const before = seen.get(template) ?? 0;
    seen.set(template, before + 1);
    if (run.vital.lines.has(line.index)) return 'vital';
    if (line.frame?.inLibrary) return 'library';
    if (ending.has(line)) return 'ending';
    if (isOdd.has(at) && !speaksOfTrouble(line)) return 'odd';
    if (before < SAMPLES_OF_A_TEMPLATE || line.isKnown || CHANGE.test(line.body))
      return speaksOfTrouble(line) ? 'trouble' : 'novel';
    if (isOdd.has(at)) return 'odd';
    const total = totals.get(template) ?? 0;
    if (total <= FLOOD && speaksOfTrouble(line)) return 'trouble';
    return total > FLOOD && lines.length > BRIEF_LINES ? 'flood' : 'repeat';
  };
  const sorts = withTheirStanzas(lines, lines.map(sortOf));
  return new Map(lines.map((line, at) => [line, sorts[at] as Sort]));
}

/** A line that stands out brings the rest of its record, which says what it is about. */
function withTheirStanzas(lines: readonly RunLine[], sorts: readonly Sort[]): Sort[] {
  const stanzas = groupBy(stanzaStarts(lines).entries(), ([, start]) => start);
  return [...stanzas.values()].flatMap((members) => {
    const own = members.map(([at]) => sorts[at] as Sort);
    const best = STANDING_OUT.find((sort) => own.includes(sort));
    return own.map((sort) => (sort === 'ending' || sort === 'library' ? sort : (best ?? sort)));
  });
}

/** Lines with the same words are of one template, whatever their paths, numbers and progress bars. */
const wordsOf = ({ body }: RunLine): string =>
  templateOf(body.replace(/(?<!\S)[^\s/]*\/\S*/g, '')).replace(/\P{L}+/gu, '');

const speaksOfTrouble = ({ body }: RunLine): boolean =>
  (ERROR_WORD.test(body) || TROUBLE_WORD.test(body)) && !SUCCESS_WORD.test(body) && !/^success\b/i.test(body);
