// The stateless reduction of one output. It is loaded only when an output needs it.

import type { Call } from '../model/call.js';
import { type Piece, untouched } from '../model/pieces.js';
import type { Plan } from '../model/plan.js';
import { isEnabled, type Settings } from '../settings/settings.js';
import { type Attempt, fitCap } from './cap.js';
import { reduceToolRows } from './json/sql-rows.js';
import { toPieces } from './lines.js';
import { lineReader } from './read-lines.js';
import { reduceAnswer } from './reducers/answer.js';
import { reduceDiff } from './reducers/diff.js';
import { reduceHistory } from './reducers/history.js';
import { reduceJson } from './reducers/json.js';
import { reduceListing } from './reducers/listing.js';
import { reduceRun } from './reducers/run.js';
import { reduceSearch } from './reducers/search.js';
import { reduceSql } from './reducers/sql.js';
import { reduceTable } from './reducers/table.js';
import { reduceRoutineOnly } from './runs/routine.js';
import { segment } from './segment.js';
import type { Job, Reducer, SpanType } from './span.js';

const REDUCERS: Record<SpanType, Reducer> = {
  exact: () => {},
  run: reduceRun,
  routine: reduceRoutineOnly,
  answer: reduceAnswer,
  json: reduceJson,
  search: reduceSearch,
  listing: reduceListing,
  table: reduceTable,
  sql: reduceSql,
  diff: reduceDiff,
  history: reduceHistory,
};

/** Below this, nothing is left out: the note would eat the saving. */
const MIN_BYTES_TO_SELECT = 700;

export function reduceAfresh(call: Call, output: Buffer, settings: Settings, plan: Plan): Piece[] {
  const limited: Settings = output.length < MIN_BYTES_TO_SELECT ? { ...settings, mode: 'lossless' } : settings;
  const allows: Job['allows'] = (mechanism) => isEnabled(limited, mechanism);
  const reader = lineReader(output, plan.parts, call, allows);
  if (!reader) return untouched(output, call.continues?.firstLine);

  const attempt = (room: number): Attempt => {
    const lines = reader.read();
    const mayHaveFailed = call.exit !== 0 || plan.hidesStatus;
    const job: Job = { call, settings, allows, skimmed: reader.skims, mayHaveFailed };
    const spans = reduceToolRows(lines, job) ? [] : segment(lines, reader.parts);
    for (const span of spans) REDUCERS[span.type]({ ...span, room }, job);
    return { lines, spans, job };
  };
  return toPieces(fitCap(attempt));
}
