import { checkLimit } from "../limits.ts";
import { BROKE_OFF, EventLog, NO_TURN, type ToolCall } from "./event-log.ts";
import { Scene, type SceneEntry } from "./scene.ts";
import { type Imported, type ImportOptions, LOG_FORMATS, type Recording } from "./types.ts";

export type { Picture } from "./scene.ts";

/** The work of a sub-agent. */
export interface Lane {
  name: string;
  entries: Entry[];
}

/** One thing that happened in a log, before its screenshots are read. */
export type Entry =
  /** A `remark` is words beside a call. */
  | { kind: "request" | "attachment" | "answer" | "remark"; text: string }
  | { kind: "call"; call: ToolCall; lanes?: Lane[] }
  | ({ kind: "lane" } & Lane)
  /** A part of the log that was not understood. The reason names its place. */
  | { kind: "unread"; reason: string }
  | SceneEntry
  | { kind: "turn-end" };

class Transcriber {
  log = new EventLog();
  readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  async add(entry: Entry): Promise<void> {
    const { log, scene } = this;
    switch (entry.kind) {
      case "request":
      case "attachment":
      case "answer":
      case "remark":
        return log[entry.kind](entry.text);
      case "call":
        return this.call(entry.call, entry.lanes ?? []);
      case "lane":
        return log.join([await this.lane(entry)]);
      case "unread":
        return log.unread(entry.reason);
      case "turn-end":
        return log.endTurn();
      default:
        return scene.add(entry, log);
    }
  }

  /** A call that starts sub-agents has its result only after all that they did. */
  private async call(call: ToolCall, lanes: Lane[]): Promise<void> {
    const { output, ...proposal } = call;
    const id = this.log.call(lanes.length > 0 ? proposal : call);
    const logs: EventLog[] = [];
    for (const lane of lanes) logs.push(await this.lane(lane));
    if (logs.length > 0) this.log.join(logs, { id, output });
  }

  private async lane({ name, entries }: Lane): Promise<EventLog> {
    const caller = this.log;
    const lane = caller.lane(name);
    this.log = lane;
    for (const entry of entries) await this.add(entry);
    this.log = caller;
    return lane;
  }
}

const withLanes = (entries: Entry[]): Entry[] =>
  entries.flatMap((entry) => {
    const lanes = entry.kind === "lane" ? [entry] : (entry.kind === "call" && entry.lanes) || [];
    return [entry, ...lanes.flatMap((lane) => withLanes(lane.entries))];
  });

const BY_THE_AGENT = new Set<Entry["kind"]>(["call", "step", "answer", "unread"]);

interface Source extends Pick<Recording, "format" | "implied" | "failure"> {
  model?: string;
}

/** Turns a log's entries into events, reading its screenshots on the way. */
export async function transcribe(
  entries: Entry[],
  { model, ...source }: Source,
  { what = "The log", openScreens, openWeb, task }: ImportOptions,
): Promise<Omit<Imported, "truth">> {
  const all = withLanes(entries).filter(({ kind }) => kind !== "turn-end");
  checkLimit("events", all.length, what);
  const screenshots = all.flatMap((entry) =>
    entry.kind === "screen" && "bytes" in entry.picture ? [entry.picture] : [],
  );
  const screens = screenshots.length > 0 ? await openScreens?.(screenshots) : undefined;
  const transcriber = new Transcriber(new Scene(screens, openWeb));
  const { log } = transcriber;
  const { images, notes } = transcriber.scene;
  if (!entries.some(({ kind }) => kind === "request")) {
    if (!task) notes.add("The log does not hold the user's request, so no sink is called for. Give it as the task.");
    log.request(task ?? "");
  }
  for (const entry of entries) await transcriber.add(entry);
  if (source.failure !== undefined) log.unread(BROKE_OFF);
  else if (!all.some(({ kind }) => BY_THE_AGENT.has(kind))) log.unread(NO_TURN);
  const decider = { kind: "import", name: LOG_FORMATS[source.format], model } as const;
  return { recording: { ...source, decider, task: log.task, events: log.events, images }, notes: [...notes] };
}
