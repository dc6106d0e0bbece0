import type { Action } from "../../core/actions.ts";
import { InputError } from "../../core/errors.ts";
import type { GuiEvidence, ScreenEvidence, ScreenLine } from "../../core/gui/evidence.ts";
import { checkLimit } from "../limits.ts";
import { BROKE_OFF, EventLog, NO_TURN, type ToolCall } from "./event-log.ts";
import {
  type Imported,
  type ImportOptions,
  LOG_FORMATS,
  type Recording,
  type Screens,
  type Screenshot,
} from "./types.ts";

/** A screenshot, or why the log does not give it. */
export type Picture = Screenshot | { missing: string };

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
  | { kind: "step"; action: Action }
  | { kind: "screen"; picture: Picture; lines?: ScreenLine[] }
  /** The format records no screen here. What is clicked counts as an unreadable target, and not as a failure. */
  | { kind: "unrecorded-screen" }
  | { kind: "turn-end" };

type Target = Omit<GuiEvidence, "screen">;

const NO_SCREEN: ScreenEvidence = { width: 0, height: 0, lines: [] };
const NEEDS_NO_SCREEN = new Set<Action["type"]>(["wait", "done", "move", "scroll"]);

class Transcriber {
  log = new EventLog();
  readonly images = new Map<string, Uint8Array>();
  readonly notes = new Set<string>();
  private readonly screens: Screens | undefined;
  private current: { id: string; describe(action: Action): Promise<Target> } | undefined;

  constructor(screens: Screens | undefined) {
    this.screens = screens;
  }

  async add(entry: Entry): Promise<void> {
    if (entry.kind === "request") this.log.request(entry.text);
    else if (entry.kind === "answer") this.log.answer(entry.text);
    else if (entry.kind === "attachment") this.log.attachment(entry.text);
    else if (entry.kind === "call") await this.call(entry.call, entry.lanes ?? []);
    else if (entry.kind === "lane") this.log.join([await this.lane(entry)]);
    else if (entry.kind === "remark") this.log.remark(entry.text);
    else if (entry.kind === "unread") this.log.unread(entry.reason);
    else if (entry.kind === "step") await this.step(entry.action);
    else if (entry.kind === "screen") await this.show(entry.picture, entry.lines ?? []);
    else if (entry.kind === "turn-end") this.log.endTurn();
    else this.observe(NO_SCREEN, async (action) => ({ action, control: { text: "", role: "blank", origin: "ocr" } }));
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

  private observe(screen: ScreenEvidence, describe: (action: Action) => Promise<Target>) {
    this.current = { id: this.log.onScreen({ type: "retrieve", screen }), describe };
    return this.current;
  }

  private observeNothing(error: string, lines: ScreenLine[] = []) {
    this.notes.add(`${error} The steps taken on it are held.`);
    return this.observe({ ...NO_SCREEN, lines, error }, async (action) =>
      NEEDS_NO_SCREEN.has(action.type) ? { action } : { action, error },
    );
  }

  private async show(picture: Picture, lines: ScreenLine[]): Promise<void> {
    const { screens } = this;
    if ("missing" in picture || !screens) {
      this.observeNothing("missing" in picture ? picture.missing : "A screenshot was not read.", lines);
      return;
    }
    const { screen, image } = await screens.show(picture);
    if (screen.image) this.images.set(screen.image, image);
    this.observe({ ...screen, lines: [...screen.lines, ...lines] }, (action) =>
      screens.describe(action).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        this.notes.add(error.message);
        return { action, error: error.message };
      }),
    );
  }

  private async step(action: Action): Promise<void> {
    const { id, describe } = this.current ?? this.observeNothing("The log has no screenshot of its first screen.");
    this.log.onScreen({ type: "tool", gui: { ...(await describe(action)), screen: id } });
  }
}

const withLanes = (entries: Entry[]): Entry[] =>
  entries.flatMap((entry) => {
    const lanes = entry.kind === "lane" ? [entry] : (entry.kind === "call" && entry.lanes) || [];
    return [entry, ...lanes.flatMap((lane) => withLanes(lane.entries))];
  });

const BY_THE_AGENT = new Set<Entry["kind"]>(["call", "step", "answer", "unread"]);

interface Source extends Pick<Recording, "format" | "policy" | "failure"> {
  model?: string;
}

/** Turns a log's entries into events, reading its screenshots on the way. */
export async function transcribe(
  entries: Entry[],
  { model, ...source }: Source,
  { what = "The log", openScreens, task }: ImportOptions,
): Promise<Omit<Imported, "truth">> {
  const all = withLanes(entries).filter(({ kind }) => kind !== "turn-end");
  checkLimit("events", all.length, what);
  const screenshots = all.flatMap((entry) =>
    entry.kind === "screen" && "bytes" in entry.picture ? [entry.picture] : [],
  );
  const transcriber = new Transcriber(screenshots.length > 0 ? await openScreens?.(screenshots) : undefined);
  const { log, images, notes } = transcriber;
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
