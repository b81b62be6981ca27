import { type Guard, LINE_EFFECTS, type Syntax, TEXT_OPERANDS, type TextTool, type Wrapper } from '../model/syntax.js';
import type { Field } from './yaml-field.js';

/** Validates a rule's `syntax`: a mapping from commands to how they read their words. */
export function compileSyntax(field: Field): Syntax[] {
  return field.entries().map(([command, entry]) => {
    const fields = entry.mapping(['values', 'longFlags', 'readsIf', 'digests', 'wraps', 'text', 'guard']);
    return {
      command: command.commandWords(),
      values: flagList(fields.values),
      longFlags: fields.longFlags.optional()?.yesOrNo(),
      readsIf: fields.readsIf.pattern(),
      digests: fields.digests.optional()?.yesOrNo(),
      wraps: fields.wraps.optional() && compileWrapper(fields.wraps),
      text: fields.text.optional() && compileTextTool(fields.text),
      guard: fields.guard.optional() && compileGuard(fields.guard),
    };
  });
}

function compileWrapper(field: Field): Wrapper | undefined {
  if (typeof field.value === 'boolean') return field.value ? {} : undefined;
  const fields = field.mapping(['operands', 'after', 'unless', 'shell', 'prompts', 'takesInput']);
  return {
    operands: fields.operands.optional()?.wholeNumber(0),
    after: flagList(fields.after),
    unless: flagList(fields.unless),
    shell: fields.shell.optional()?.oneOf(['word', 'words']),
    prompts: fields.prompts.optional()?.yesOrNo(),
    takesInput: fields.takesInput.optional()?.yesOrNo(),
  };
}

function compileTextTool(field: Field): TextTool {
  const fields = field.mapping(['operands', 'lines', 'script', 'bytes', 'rewrites', 'edits', 'lendsName']);
  return {
    operands: fields.operands.optional()?.oneOf(TEXT_OPERANDS) ?? 'files',
    lines: fields.lines.optional()?.oneOf(LINE_EFFECTS) ?? 'rewrites',
    script: flagList(fields.script),
    bytes: flagList(fields.bytes),
    rewrites: flagList(fields.rewrites),
    edits: flagList(fields.edits),
    lendsName: fields.lendsName.optional()?.yesOrNo(),
  };
}

function compileGuard(field: Field): Guard {
  const fields = field.mapping(['harmlessAs', 'only', 'actsIf']);
  return {
    harmlessAs: fields.harmlessAs.optional()?.oneOf(['wrapper', 'filter']),
    only: fields.only
      .optional()
      ?.list()
      .map((words) => words.commandWords()),
    actsIf: fields.actsIf.pattern(),
  };
}

/** Flags may be a list, or one text with spaces between them. */
function flagList(field: Field): string | undefined {
  if (!field.optional()) return undefined;
  const flags = field.texts().flatMap((text) => text.trim().split(/[\s,]+/));
  const stray = flags.find((flag) => !/^[-+]./.test(flag));
  if (stray !== undefined) field.fail(`a flag starts with a dash, got ${JSON.stringify(stray)}`);
  return flags.join(' ');
}
