import stringify from "json-stringify-pretty-compact";
import { ambiguousPolicyOf } from "../../formats/ambiguous-policy.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { parseScenario } from "../../formats/scenario-file.ts";

/** Wide enough for a region or a step to stand on one line, so that a diff shows one line for one change. */
const LINE_LENGTH = 120;

export const readableJson = (value: unknown): string => `${stringify(value, { maxLength: LINE_LENGTH })}\n`;

/** The same scenario always gives the same text: parsing puts its keys in the schema's order. */
export function scenarioText(given: Scenario, what?: string): string {
  const scenario = parseScenario(given, what);
  const ambiguous = ambiguousPolicyOf(scenario);
  const text = readableJson({ ...scenario, writtenPolicies: undefined, ...(ambiguous && { policy: undefined }) });
  return ambiguous ? text.replace(/\n?\}\n$/, () => `,\n  ${ambiguous}\n}\n`) : text;
}
