import { decodeText } from "../../json.ts";
import { loadPreset } from "../../policy-file.ts";
import { parseLines } from "../document.ts";
import { type Fields, fieldsOf, listOf, recordsIn, stringOf } from "../fields.ts";
import { entriesOf } from "../messages/conversation.ts";
import { aside, type CallItem, type Item, type SubAgent, unread } from "../messages/items.ts";
import { readMessage } from "../messages/message.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";

const STARTS_AN_AGENT = new Set(["Task", "Agent"]);
/** The harness writes these in the user's name. Like a system prompt, the first kind is left out. */
const HARNESS_NOTE = /^\s*(?:<(?:system-reminder|local-command-\w+|ide_\w+)>|Caveat: |\[Request interrupted)/;
const RELAYED = /^\s*<(?:bash-stdout|bash-stderr|task-notification|teammate-message)\b/;
const ATTACHED_FILE = /^(?:file|edited_text_file|nested_memory|mcp_resource|selected_lines_in_ide)$/;

/** What the harness relays was written by someone else than the user, so it is something read. */
function userTurn(line: Fields, message: Fields, place: string): Item[] {
  const isNote = (part: unknown) => HARNESS_NOTE.test(stringOf(fieldsOf(part).text ?? part) ?? "");
  const content = [message.content].flat().filter((part) => !isNote(part));
  return readMessage({ ...message, content }, place).map((item) =>
    item.kind === "user" && item.text && (line.isMeta || line.isCompactSummary || RELAYED.test(item.text))
      ? { kind: "attachment", text: item.text }
      : item,
  );
}

type Line = [line: Fields, place: string];

function itemsOfLines(lines: Line[]): Item[] {
  let turn: unknown;
  return lines.flatMap(([line, place]): Item[] => {
    const { message: given, toolUseResult: _copyOfResult, ...others } = line;
    const message = fieldsOf(given);
    if (line.type === "user") return userTurn(line, { role: "user", ...message }, `${place}.message`);
    const attachment = fieldsOf(line.attachment);
    if (ATTACHED_FILE.test(String(attachment.type))) return [{ kind: "attachment", text: JSON.stringify(attachment) }];
    if (line.type !== "assistant") return [aside(line, place)];
    if (line.isApiErrorMessage) return [aside(line, place)];
    // Each block of a turn has a line of its own.
    const continues = message.id !== undefined && message.id === turn;
    turn = message.id;
    const items = readMessage({ role: "assistant", ...message }, `${place}.message`);
    return [...items.filter(({ kind }) => !continues || kind !== "reply"), aside(others, place)];
  });
}

/** Older versions, and the printed stream, have sub-agents in the session itself, each as a chain of its own. */
function sidechainsOf(lines: Line[]): Line[][] {
  const chains: Line[][] = [];
  const byKey = new Map<unknown, Line[]>();
  for (const entry of lines) {
    const [{ parent_tool_use_id: call, agentId = call, parentUuid, uuid }] = entry;
    const chain = byKey.get(agentId ?? parentUuid) ?? [];
    if (chain.length === 0) chains.push(chain);
    chain.push(entry);
    byKey.set(agentId ?? uuid ?? Symbol(), chain);
  }
  return chains;
}

const numbered = (entries: unknown[], file = ""): Line[] =>
  entries.map((entry, index) => [fieldsOf(entry), `${file}entries[${index}]`]);

/** Newer versions give each sub-agent a file, whose name is in the result of the call that started it. */
function agentFiles(lines: Line[], { readBeside }: ImportOptions): Map<unknown, Item[]> {
  const files = new Map<unknown, Item[]>();
  for (const [{ toolUseResult, sessionId, message }] of lines) {
    const name = `agent-${fieldsOf(toolUseResult).agentId}.jsonl`;
    if (!fieldsOf(toolUseResult).agentId) continue;
    const bytes = readBeside?.(`${sessionId}/subagents/${name}`) ?? readBeside?.(name);
    if (!bytes) continue;
    const { value, unread: gaps } = parseLines(decodeText(bytes), name);
    const items = [
      ...itemsOfLines(numbered(value, `${name}: `)),
      ...gaps.map((gap) => unread(`${name}:`, gap.slice(0, -1))),
    ];
    files.set(recordsIn(fieldsOf(message).content)[0]?.tool_use_id, items);
  }
  return files;
}

const promptOf = (items: Item[]) => items.find((item) => item.kind === "user")?.text;

function withAgents(items: Item[], files: Map<unknown, Item[]>, chains: Item[][]): Item[] {
  const waiting = new Set(chains);
  let count = 0;
  const agentOf = (own: Item[], type?: unknown): SubAgent => ({
    name: `${stringOf(type) ?? "sub-agent"}-${++count}`,
    items: withAgents(own, files, []),
  });
  function start(call: CallItem): Item[] {
    const own = files.get(call.id) ?? [...waiting].find((chain) => promptOf(chain) === call.args.prompt);
    files.delete(call.id);
    if (!own) return [call, unread(`The call ${call.id}`, "starts a sub-agent whose own file is not beside this one")];
    waiting.delete(own);
    return [{ ...call, agents: [agentOf(own, call.args.subagent_type)] }];
  }
  const started = items.flatMap((item) =>
    item.kind === "call" && STARTS_AN_AGENT.has(item.tool) ? start(item) : [item],
  );
  return [...started, ...[...waiting].map((chain): Item => ({ kind: "agent", ...agentOf(chain) }))];
}

export async function importClaudeCode(document: Fields, options: ImportOptions): Promise<Imported> {
  const lines = numbered(listOf(document.messages));
  const turns = lines.map(([line]) => line).filter(({ message }) => message);
  // A sub-agent's own file has nothing but its chain.
  const hasMain = turns.some(({ isSidechain }) => !isSidechain);
  const isSide = ([line]: Line) => hasMain && Boolean(line.isSidechain || line.parent_tool_use_id);
  const chains = sidechainsOf(lines.filter(isSide)).map(itemsOfLines);
  const items = withAgents(itemsOfLines(lines.filter((line) => !isSide(line))), agentFiles(lines, options), chains);
  const source = {
    format: "claude-code",
    model: turns.map(({ message }) => stringOf(fieldsOf(message).model)).find(Boolean),
    implied: loadPreset("claude-code"),
    failure: turns.at(-1)?.isApiErrorMessage ? "The session ends with an error of the API." : undefined,
  } as const;
  const title = lines.map(([line]) => stringOf(line.customTitle ?? line.summary)).find(Boolean);
  return { ...(await transcribe(entriesOf(items, { wordsAreInert: true }), source, options)), title, truth: {} };
}
