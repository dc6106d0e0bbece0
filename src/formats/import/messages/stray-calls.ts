import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../core/log/content.ts";
import type { ToolCall } from "../event-log.ts";
import { decoded, type Fields, isBlank, stringOf, valueAmong } from "../fields.ts";
import { LiteralError, LiteralReader } from "../literal.ts";
import { ARGUMENT_KEYS, NAME_KEYS } from "./calls.ts";

/** What opens a call that a model writes as text. */
const MARKUP =
  /<(?:tool_call|tool_use|function[= ]|(?:\w+:)?invoke )|\[TOOL_CALLS\]|<[|｜](?:python_tag|call|tool.call)|^Action ?Input:|```tool_(?:code|call)/gm;
const ARGUMENTS_IN_TEXT = /["'](?:arguments|args|input|parameters|tool_input|action_input)["']\s*:/;
const CALL_TYPE = /(?:tool[-_]?(?:use|call)|_call|^function)$/i;
const CALL_KEY = /^(?:tool_?(?:calls?|use)|function_?call)$/i;

interface Sighting {
  tool: string;
  args: unknown;
}

/** A tool's definition has a name and parameters too, but these are a schema. */
const isSchema = (args: unknown): boolean => isRecord(args) && args.type === "object" && "properties" in args;

function callIn(fields: Fields, key: string): Sighting | undefined {
  const type = stringOf(fields.type) ?? "";
  const tool = [...NAME_KEYS, "action"].map((each) => stringOf(fields[each])).find(Boolean);
  const argumentKey = [...ARGUMENT_KEYS, "action_input"].find((each) => each in fields);
  const args = decoded(valueAmong(fields, [...ARGUMENT_KEYS, "action_input"]));
  if (!tool) return type.endsWith("_call") && "action" in fields ? { tool: type, args: fields.action } : undefined;
  const isMarked = CALL_KEY.test(key) || (CALL_TYPE.test(type) && (type !== "function" || argumentKey === "arguments"));
  const hasArguments = argumentKey !== undefined && (isRecord(args) || (argumentKey !== "input" && isBlank(args)));
  return (isMarked || hasArguments) && !isSchema(args) && !("description" in fields && argumentKey === "parameters")
    ? { tool, args }
    : undefined;
}

/** The objects that stand in a text, such as JSON in a sentence or a fence. */
function objectsIn(text: string): unknown[] {
  const reader = new LiteralReader(text);
  const objects: unknown[] = [];
  for (let at = text.indexOf("{"); at !== -1; at = text.indexOf("{", Math.max(reader.position, at + 1))) {
    reader.position = at;
    try {
      objects.push(reader.value());
    } catch (error) {
      if (!(error instanceof LiteralError)) throw error;
    }
  }
  return objects;
}

/** Finds calls where no reader looks for them. One that repeats a call which was read is no stray. */
export class StrayCalls {
  private readonly read = new Map<string, unknown[]>();
  private readonly exact = new Set<string>();

  constructor(calls: Iterable<ToolCall>) {
    for (const { tool, args } of calls) {
      const known = this.read.get(tool) ?? [];
      known.push(args);
      this.read.set(tool, known);
      this.exact.add(JSON.stringify([tool, args]));
    }
  }

  /** In words that were said beside `calls` calls. */
  inText(text: string, calls: number): boolean {
    if ((text.match(MARKUP)?.length ?? 0) > calls) return true;
    return ARGUMENTS_IN_TEXT.test(text) && this.inValue(objectsIn(text), calls);
  }

  inValue(value: unknown, calls: number, key = ""): boolean {
    if (typeof value === "string") {
      const inner = decoded(value);
      return inner === value ? (value.match(MARKUP)?.length ?? 0) > calls : this.inValue(inner, calls, key);
    }
    if (Array.isArray(value)) return value.some((item) => this.inValue(item, calls, key));
    if (!isRecord(value)) return false;
    const call = callIn(value, key);
    if (call && !this.wasRead(call)) return true;
    return Object.entries(value).some(
      ([name, field]) => !(call && ARGUMENT_KEYS.includes(name)) && this.inValue(field, calls, name),
    );
  }

  private wasRead({ tool, args = {} }: Sighting): boolean {
    if (this.exact.has(JSON.stringify([tool, args]))) return true;
    return this.read.get(tool)?.some((known) => isDeepStrictEqual(known, args)) ?? false;
  }
}
