import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { fieldName } from "../../core/errors.ts";
import { lintPolicy, WorkingPolicy } from "../../core/policy/lint.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { repeatedKeyIn } from "../../formats/repeated-keys.ts";

/** A fault, or a rule that can never match, and where it stands in the text. */
export interface Finding {
  severity: "error" | "warning";
  message: string;
  offset: number;
  length: number;
  line: number;
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** "CommaExpected" becomes "comma expected". */
const inWords = (code: string): string => code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();

/** Reads a policy from JSON text. `policy` is absent if any finding is an error. */
export function readPolicyText(text: string): { policy?: Policy; findings: Finding[] } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const [syntax] = errors;
  if (syntax || !tree) {
    const { offset = 0, length = 0 } = syntax ?? {};
    const message = `This is not JSON: ${syntax ? inWords(printParseErrorCode(syntax.error)) : "it is empty"}.`;
    return { findings: [{ severity: "error", message, offset, length, line: lineAt(text, offset) }] };
  }

  const at = (severity: Finding["severity"], path: readonly PropertyKey[], message: string): Finding => {
    const keys = path.filter((key) => typeof key !== "symbol");
    // A missing field has no place of its own, so the finding goes to the object that lacks it.
    const node = findNodeAtLocation(tree, [...keys]) ?? findNodeAtLocation(tree, keys.slice(0, -1)) ?? tree;
    const named = path.length ? `${fieldName(path)}: ${message}` : message;
    return { severity, message: named, offset: node.offset, length: node.length, line: lineAt(text, node.offset) };
  };

  const repeated = repeatedKeyIn(text);
  if (repeated) {
    const { offset, length, line, path, message } = repeated;
    return { findings: [{ ...at("error", path, message), offset, length, line }] };
  }
  const { data: policy, error } = WorkingPolicy.safeParse(getNodeValue(tree));
  if (policy) return { policy, findings: lintPolicy(policy).map(({ path, message }) => at("warning", path, message)) };
  const findings = error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => at("error", [...issue.path, key], "There is no such field. Check its spelling."))
      : at("error", issue.path, issue.message),
  );
  return { findings };
}
