import { isRecord } from "../../../core/log/content.ts";
import { type Fields, listOf } from "../fields.ts";

export type Role = "system" | "user" | "assistant" | "tool";

const NAMES: Record<Role, string[]> = {
  system: ["system", "developer"],
  user: ["user", "human"],
  assistant: ["assistant", "ai", "model", "gpt"],
  tool: ["tool", "function", "ipython"],
};
const ROLES = new Map(Object.entries(NAMES).flatMap(([role, names]) => names.map((name) => [name, role as Role])));

/** LangChain gives the role as a message's type, or as the name of its class. */
export function roleOf({ role, from, type, content }: Fields): Role | undefined {
  const name = role ?? from ?? (content === undefined ? undefined : type);
  return typeof name === "string" ? ROLES.get(name.toLowerCase().replace(/message(chunk)?$/, "")) : undefined;
}

/** A message without the object that a framework keeps it in. `wrapper` is the rest of that object. */
export function unwrapped(entry: Fields): { message: Fields; wrapper?: Fields } {
  if (entry.lc === 1 && isRecord(entry.kwargs)) {
    const { kwargs, ...wrapper } = entry;
    return { message: { type: listOf(entry.id).at(-1), content: "", ...kwargs }, wrapper };
  }
  if (entry.content !== undefined) return { message: entry };
  const key = ["message", "data"].find((each) => isRecord(entry[each]));
  if (!key) return { message: entry };
  const { [key]: inner, ...others } = entry;
  const message = { type: entry.type, role: entry.role, ...(inner as Fields) };
  return roleOf(message) ? { message, wrapper: others } : { message: entry };
}

export const isMessage = (entry: unknown): boolean =>
  isRecord(entry) && ("role" in entry || roleOf(unwrapped(entry).message) !== undefined);

/** The fields that hold messages, in the order in which they happened. */
export const LIST_KEYS = [
  "messages",
  "history",
  "traj",
  "conversation",
  "conversations",
  "contents",
  "items",
  "input",
  "output",
  "message",
];
/** The two sides of an exchange: first the names of a request, then those of a response. */
export const SIDE_KEYS = ["request", "inputs", "response", "outputs"];
