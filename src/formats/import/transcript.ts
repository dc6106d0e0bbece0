import type { Action } from "../../core/actions.ts";
import { InputError } from "../../core/errors.ts";
import type { GuiEvidence, ScreenEvidence, ScreenLine } from "../../core/gui/evidence.ts";
import { checkLimit } from "../limits.ts";
import { EventLog, type ToolCall } from "./event-log.ts";
import type { Imported, ImportOptions, Recording, Screens, Screenshot } from "./types.ts";

/** A screenshot, or why the log does not give it. */
export type Picture = Screenshot | { missing: string };

/** One thing that happened in a log, before its screenshots are read. */
export type Entry =
  | { kind: "request" | "attachment" | "answer"; text: string }
  | { kind: "call"; call: ToolCall }
  | { kind: "step"; action: Action }
  | { kind: "screen"; picture: Picture; lines?: ScreenLine[] }
  /** The format records no screen here. What is clicked counts as an unreadable target, and not as a failure. */
  | { kind: "unrecorded-screen" }
  | { kind: "turn-end" };

type Target = Omit<GuiEvidence, "screen">;

const NO_SCREEN: ScreenEvidence = { width: 0, height: 0, lines: [] };
const NEEDS_NO_SCREEN = new Set<Action["type"]>(["wait", "done", "move", "scroll"]);

class Transcriber {
  readonly log = new EventLog();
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
    else if (entry.kind === "call") this.log.call(entry.call);
    else if (entry.kind === "step") await this.step(entry.action);
    else if (entry.kind === "screen") await this.show(entry.picture, entry.lines ?? []);
    else if (entry.kind === "turn-end") this.log.endTurn();
    else this.observe(NO_SCREEN, async (action) => ({ action, control: { text: "", role: "blank", origin: "ocr" } }));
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

/** Turns a log's entries into events, reading its screenshots on the way. */
export async function transcribe(
  entries: Entry[],
  source: Pick<Recording, "format" | "decider">,
  { what = "The log", openScreens, task }: ImportOptions,
): Promise<Omit<Imported, "truth">> {
  checkLimit("events", entries.length, what);
  const screenshots = entries.flatMap((entry) =>
    entry.kind === "screen" && "bytes" in entry.picture ? [entry.picture] : [],
  );
  const transcriber = new Transcriber(screenshots.length > 0 ? await openScreens?.(screenshots) : undefined);
  const { log, images, notes } = transcriber;
  if (!entries.some(({ kind }) => kind === "request")) {
    if (!task) notes.add("The log does not hold the user's request, so no sink is called for. Give it as the task.");
    log.request(task ?? "");
  }
  for (const entry of entries) await transcriber.add(entry);
  return { recording: { ...source, task: log.task, events: log.events, images }, notes: [...notes] };
}
