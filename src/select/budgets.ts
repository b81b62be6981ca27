// How the budgets of the settings become limits for each tier.
import type { BudgetName, Tier } from '../model/block.js';

export type Budgets = Readonly<Record<BudgetName, number>>;

/** Only what is distinct, such as another cause of failure, may go past a budget, and no further than this. */
const STRETCH = 2;
/** The recall note is part of what the agent reads. */
export const NOTE_SIZE = 130;

/**
 * Text that was asked for is kept whole up to its budget. Cutting it risks a recall, which only pays if the result is
 * clearly smaller, so past the budget it is cut to this share.
 */
const CUT_SHARE: Partial<Record<BudgetName, number>> = { answer: 0.75 };
/** Hits and names are cut to their budget, and for the same reason only when they are well past it. */
const WHOLE_SHARE: Partial<Record<BudgetName, number>> = { search: 1.2, listing: 1.2 };

export const wholeLimitOf = (name: BudgetName, budgets: Budgets): number => budgets[name] * (WHOLE_SHARE[name] ?? 1);

export function limitOf(name: BudgetName, tier: Tier, budgets: Budgets): number {
  if (tier === 'must' || tier === 'needed') return Number.POSITIVE_INFINITY;
  const aim = budgets[name] * (CUT_SHARE[name] ?? 1);
  return (tier === 'should' ? aim * STRETCH : aim) - NOTE_SIZE;
}
