import { fieldName } from "../core/errors.ts";
import { lintPolicy } from "../core/policy/lint.ts";
import type { Policy } from "../core/policy/policy.ts";
import { note } from "./terminal.ts";

/** A misspelt label or object id is valid, and would otherwise do nothing in silence. */
export function notePolicyWarnings(policy: Policy | undefined, source: string): void {
  for (const { path, message } of policy ? lintPolicy(policy) : []) {
    note(`warning: ${source}: policy.${fieldName(path)}: ${message}`);
  }
}
