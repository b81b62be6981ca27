import type { Mode } from '../model/mechanisms.js';
import { type Part, staysExact } from '../model/part.js';
import type { Plan } from '../model/plan.js';
import { OUTPUT_TYPES, type OutputType, TOOL_TYPES } from '../model/rule.js';
import type { Settings } from '../settings/settings.js';

export interface PlanDescription extends Pick<Plan, 'family' | 'finishes' | 'unattended' | 'hidesStatus'> {
  /** The most that may be done to the output. */
  strength: 'exact' | 'fold' | 'select';
  mode: Mode;
  reason: string;
  parts: { command: string; output: OutputType; rule?: string; reason: string }[];
}

const MAX_COMMAND_LENGTH = 60;

export function describePlan(plan: Plan, settings: Settings): PlanDescription {
  const { family, finishes, unattended, hidesStatus } = plan;
  const mode = plan.mode ?? settings.mode;
  const exactBecause = mode === 'off' || mode === 'observe' ? `the mode is ${mode}` : plan.exactBecause;
  return {
    strength: exactBecause ? 'exact' : mode === 'lossless' ? 'fold' : 'select',
    mode,
    reason: exactBecause ? `The output stays exact, because ${exactBecause}.` : whyReduced(plan, mode),
    family,
    finishes,
    unattended,
    hidesStatus,
    parts: plan.parts.filter(({ argv }) => argv.length > 0).map(describePart),
  };
}

function whyReduced({ parts, hidesStatus, finishes }: Plan, mode: Mode): string {
  const sentences = [
    mode === 'lossless'
      ? 'The output may be folded, with nothing left out.'
      : 'The output may be reduced, unless it is small.',
    parts.some(staysExact) &&
      'Part of it must stay exact, so only lines positively recognised as something else are touched.',
    hidesStatus &&
      parts.some(({ output }) => TOOL_TYPES.includes(output)) &&
      'Status 0 would not prove success here, so the failure budget applies.',
    finishes
      ? 'It is known to finish, so its output is held until then.'
      : 'It is not known to finish, so its output is shown as it comes.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function describePart({ argv, output, rule, because, echoes }: Part): PlanDescription['parts'][number] {
  const command = argv.join(' ').replace(/\s+/g, ' ');
  const source = because ? `because ${because}` : rule ? `by the rule ${rule.name}` : 'since no rule names it';
  return {
    command: command.length > MAX_COMMAND_LENGTH ? `${command.slice(0, MAX_COMMAND_LENGTH)}…` : command,
    output,
    rule: rule?.name,
    reason: echoes ? 'text from the line itself, which stays' : `${OUTPUT_TYPES[output]} (${source})`,
  };
}
