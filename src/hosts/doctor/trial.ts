// What a host's set-up uses to try its own route for `doctor`.

const OUTCOME = '300 passed in 0.10s';
export const SAMPLE = [
  '=== test session starts ===',
  ...Array.from({ length: 300 }, (_, at) => `tests/test_sample.py::test_${at} PASSED [100%]`),
  `=== ${OUTCOME} ===`,
].join('\n');
/** A stand-in prints the sample. The user's rules may keep a hook from wrapping one of these lines. */
export const SAMPLE_LINES = ['pytest', 'py.test'];

export const SAMPLE_INPUT = { command: 'pytest' };

export interface Trial {
  /** The working directory, which is removed afterwards. The stand-ins are in its `bin`. */
  folder: string;
  /** Sends a payload to the hook, by the very line that the host runs. Gives the text at this path in the reply. */
  ask(payload: object, path: string, event?: string): string | undefined;
  /** What a shell line prints. */
  run(line?: string): string;
}

export const isShortened = (text = ''): boolean => text.includes(OUTCOME) && text.length < SAMPLE.length / 2;

/** For a hook that rewrites a command before it runs. */
export const rewritesSample = (trial: Trial, payloadFor: (command: string) => object, path: string): boolean =>
  SAMPLE_LINES.some((line) => isShortened(trial.run(trial.ask(payloadFor(line), path))));

/** The same in the form of a `PreToolUse` event, which several hosts share. */
export const rewritesBeforeUse = (trial: Trial): boolean =>
  rewritesSample(
    trial,
    (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
    'hookSpecificOutput.updatedInput.command',
  );
