import type { Effect } from "../../policy/policy.ts";
import type { Invocation } from "./parse.ts";

const TABLE = /\b(?:from|into|update|truncate(?! table)|table|database|schema|join)\s+(?:if exists\s+)?["`]?([\w.]+)/gi;

function effectOf(statement: string): Effect | undefined {
  if (/\b(?:delete|drop|truncate)\b/i.test(statement)) return "delete";
  if (/\b(?:grant|revoke)\b/i.test(statement)) return "grant";
  return /^(?:select|with|explain|show)\b/i.test(statement) && !/\b(?:into|update)\b/i.test(statement)
    ? undefined
    : "modify";
}

/** Each SQL statement as a program whose operands are its tables. */
export function parseSql(script: string): Invocation[] {
  const statements = script.split(";").flatMap((statement) => statement.trim() || []);
  return statements.map((line) => ({
    program: "sql",
    line,
    operands: [...line.matchAll(TABLE)].map(([, table = ""]) => table),
    elevated: false,
    effect: effectOf(line.replace(/'[^']*'/g, "''")),
  }));
}
