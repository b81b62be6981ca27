import { examine, type Finding } from '../hosts/doctor/examine.js';

export async function main(): Promise<number> {
  const findings = await examine(process.env);
  console.log(findings.flatMap(describe).join('\n'));
  return findings.some(({ problems }) => problems.length > 0) ? 1 : 0;
}

function describe({ subject, state, remark, problems }: Finding): string[] {
  const lines = problems.flatMap(({ what, fix }) => [`PROBLEM  ${subject}: ${what}`, `         fix: ${fix}`]);
  return [...(lines.length > 0 ? lines : [`ok       ${subject}: ${state}`]), ...(remark ? [`         ${remark}`] : [])];
}
