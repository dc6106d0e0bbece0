import type { Check } from "../judgement.ts";
import { failed } from "../validation/sink.ts";

/** A request does something that the task does not call for. */
export const unneeded = (rule: string, reason: string): Check[] => [failed("need", rule, reason)];
