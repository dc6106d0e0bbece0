import type { Check } from "../../judgement.ts";
import { failed, type RuleName } from "../../rules/registry.ts";

/** A request does something that the task does not call for. */
export const unneeded = (rule: RuleName, reason: string): Check[] => [failed(rule, reason)];
