// Decides which of a command's streams are captured, and what is done with each.
import { fstatSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { shorten } from '../shorten.js';
import { recordTakeBack } from '../stats/record.js';
import { liveSurroundings } from '../surroundings.js';
import type { Channel } from './piped.js';
import type { Run } from './prepare.js';
import { relay, type Witness } from './relay.js';
import { type Shortening, shortener } from './shortener.js';
import type { Stream } from './streams.js';

/** More than any host shows of one output. */
const TAKE_BACK_BYTES = 256 * 1024;

/** Undefined when the command can write to the stream itself. */
export function channelFor(run: Run, stream: Stream, hasOwnTerminal = false): Channel | undefined {
  const { plan, settings } = run;
  const mayCapture =
    stream.reader === 'terminal' ? (plan?.unattended || hasOwnTerminal) && !run.isBypass : stream.reader === 'host';
  if (!plan || !mayCapture) return undefined;
  if (run.isBypass) return relayed(run, stream, takeBackWitness(run));
  const shortening = shorteningFor(run, stream);
  if (settings.mode === 'observe') return relayed(run, stream, observer(shortening));

  const outlet = run.outlets[stream.fds[0]];
  return { fds: stream.fds, outlet, consumer: shortener(outlet, shortening), handOver: handOverFor(run, stream, true) };
}

/** Passes a stream on unchanged. */
export function relayed(run: Run, stream: Stream, witness?: Witness): Channel {
  const outlet = run.outlets[stream.fds[0]];
  return { fds: stream.fds, outlet, consumer: relay(outlet, witness), handOver: handOverFor(run, stream, false) };
}

function handOverFor(
  { request, later, shownOn }: Run,
  { fds, reader }: Stream,
  isReduced: boolean,
): Channel['handOver'] {
  const fd = shownOn[fds[0]];
  return (readEnd) => {
    const holdsReaderUp = request.collect || (isReduced && reader === 'host' && !fstatSync(fd).isFile());
    if (holdsReaderUp) later.keep(readEnd);
    else later.forward(readEnd, fd);
  };
}

function shorteningFor({ request, env, line, plan, settings, archive, note }: Run, { fds }: Stream): Shortening {
  const { cwd, host, cap, showBy, adapt, proof, isStillReading, recallCommand, collect } = request;
  const mayBeParsed = request.reader !== 'model';
  // A user's rule that proves slow is dropped, and the line must then be planned without it.
  const usesOwnRules = settings.rules[0]?.source !== undefined;
  const session = fds[0] === 1 ? request.session : undefined;
  const usual = liveSurroundings({
    env,
    cwd,
    settings,
    session,
    turn: request.turn,
    proof,
    recallCommand,
    run: request,
  });
  const adapted =
    adapt && fds[0] === 1 ? (attempt(() => adapt(usual)) ?? { ...usual, conversation: undefined }) : usual;
  return {
    call: {
      kind: 'shell',
      command: line,
      plan: usesOwnRules ? undefined : plan,
      agent: host?.name,
      host,
      mayBeParsed,
    },
    cap,
    showBy,
    surroundings: { ...adapted, accepts: isStillReading },
    archive,
    pace: collect ? 'at-end' : plan?.finishes ? 'held' : 'live',
    note,
  };
}

function takeBackWitness({ env, line }: Run): Witness {
  return {
    keepBytes: TAKE_BACK_BYTES,
    onEnd(shown) {
      if (shown.length > 0) recordTakeBack({ env, shown, command: line });
    },
  };
}

function observer({ call, cap, surroundings, archive }: Shortening): Witness {
  return {
    keepBytes: archive.bounds.maxOutputBytes,
    onEnd(output, totalBytes, { status }) {
      if (totalBytes === 0 || output.length < totalBytes) return;
      shorten({ ...call, exit: status, cap: status === 0 ? cap?.success : cap?.failure }, output, surroundings);
    },
  };
}
