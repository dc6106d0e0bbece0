import type { GuiEvidence, ScreenEvidence, ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { RequestEvidence } from "../../core/describe/http/evidence.ts";
import { InputError } from "../../core/errors.ts";
import type { Action } from "../../core/log/actions.ts";
import type { Box } from "../../core/log/geometry.ts";
import type { PageDocument, PageTarget, Web } from "./browser/page.ts";
import type { EventLog } from "./event-log.ts";
import type { ImportOptions, Screens, Screenshot } from "./types.ts";

/** A screenshot, or why the log does not give it. */
export type Picture = Screenshot | { missing: string };

/** A web page as a log records it beside its screenshot. */
interface Page {
  url?: string;
  title?: string;
  /** Of the window, in the pixels of the log's points. A screenshot may be smaller. */
  width?: number;
  documents: PageDocument[];
}

interface Shown {
  kind: "screen";
  picture: Picture;
  lines?: ScreenLine[];
  page?: Page;
}

interface Step {
  kind: "step";
  action: Action;
  /** Where the log does not name the element, it is looked for on the screenshot. */
  target?: PageTarget;
  /** What is typed takes the place of the field's text. */
  replaces?: boolean;
}

/** A request of the page. */
interface Traffic {
  kind: "traffic";
  request: RequestEvidence;
  body?: Uint8Array;
}

/** With `unrecorded-screen`, what is clicked counts as an unreadable target, and not as a failure. */
export type SceneEntry = Shown | Step | Traffic | { kind: "unrecorded-screen" };

type Target = Omit<GuiEvidence, "screen">;

const NO_SCREEN: ScreenEvidence = { width: 0, height: 0, lines: [] };
const NEEDS_NO_SCREEN = new Set<Action["type"]>(["wait", "done", "move", "scroll"]);
const PAGE_UNREAD = "A page was not read.";
const TYPED_KEPT = 20;

const unreadTarget = async (action: Action): Promise<Target> =>
  action.type === "click" || action.type === "drag" || action.type === "type" || action.type === "key"
    ? { action, control: { text: "", role: "blank", origin: "ocr" } }
    : { action };

function scaled(action: Action, scale: number): Action {
  if (action.type !== "click" || action.x === undefined || action.y === undefined || scale === 1) return action;
  return { ...action, x: Math.round(action.x * scale), y: Math.round(action.y * scale) };
}

/** Turns what happened on a screen into events. Each step is described on the screen that was last shown. */
export class Scene {
  readonly images = new Map<string, Uint8Array>();
  readonly notes = new Set<string>();
  private readonly screens: Screens | undefined;
  private readonly openWeb: ImportOptions["openWeb"];
  private current: { id: string; describe(action: Action): Promise<Target> } | undefined;
  /** Pixels of the screenshot to one of the log's. */
  private scale = 1;
  private lastStep: string | undefined;
  private typed: string[] = [];
  private readonly filled = new Set<string>();
  private readonly contacted = new Set<string | undefined>();

  constructor(screens: Screens | undefined, openWeb: ImportOptions["openWeb"]) {
    this.screens = screens;
    this.openWeb = openWeb;
  }

  async add(entry: SceneEntry, log: EventLog): Promise<void> {
    if (entry.kind === "screen") await this.show(entry, log);
    else if (entry.kind === "step") await this.step(entry, log);
    else if (entry.kind === "traffic") await this.request(entry, log);
    else this.observe(log, NO_SCREEN, unreadTarget);
  }

  private observe(log: EventLog, screen: ScreenEvidence, describe: (action: Action) => Promise<Target>) {
    this.current = { id: log.onScreen({ type: "retrieve", screen }), describe };
    return this.current;
  }

  private observeNothing(log: EventLog, error: string, lines: ScreenLine[] = []) {
    this.notes.add(`${error} The steps taken on it are held.`);
    return this.observe(log, { ...NO_SCREEN, lines, error }, async (action) =>
      NEEDS_NO_SCREEN.has(action.type) ? { action } : { action, error },
    );
  }

  private async show({ picture, lines: given = [], page }: Shown, log: EventLog): Promise<void> {
    const { screens } = this;
    const { documents = [], width, ...about } = page ?? {};
    const web: Web | undefined = documents.length > 0 ? await this.openWeb?.() : undefined;
    const lines = [...given, ...documents.flatMap((document) => web?.linesOf(document) ?? [])];
    this.scale = 1;
    if ("missing" in picture || !screens) {
      const why = "missing" in picture ? picture.missing : "A screenshot was not read.";
      // The page's own text is enough to judge by.
      if (web) this.observe(log, { ...NO_SCREEN, ...about, lines }, unreadTarget);
      else this.observeNothing(log, why, lines);
      return;
    }
    const { screen, image } = await screens.show(picture);
    if (screen.image) this.images.set(screen.image, image);
    if (width) this.scale = screen.width / width;
    this.observe(log, { ...screen, ...about, lines: [...screen.lines, ...lines] }, (action) =>
      screens.describe(action).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        this.notes.add(error.message);
        return { action, error: error.message };
      }),
    );
  }

  private async step({ action, target, replaces }: Step, log: EventLog): Promise<void> {
    const { id, describe } = this.current ?? this.observeNothing(log, "The log has no screenshot of its first screen.");
    const take = async (taken: Action) => {
      const gui = target ? { action: taken, ...(await this.factsOf(target)) } : await describe(taken);
      this.lastStep = log.onScreen({ type: "tool", gui: { ...gui, screen: id } });
    };
    if (action.type === "type") this.typed = [...this.typed, action.text].slice(-TYPED_KEPT);
    if (action.type === "type" && target) {
      const field = JSON.stringify([target.url, target.path, target.root.attributes]);
      if (replaces && this.filled.has(field)) await take({ type: "key", keys: "Control+a" });
      this.filled.add(field);
    }
    await take(scaled(action, this.scale));
  }

  private async factsOf(target: PageTarget): Promise<Omit<Target, "action">> {
    const box = target.box?.map((length) => Math.round(length * this.scale)) as Box | undefined;
    return (await this.openWeb?.())?.describe({ ...target, box }) ?? { error: PAGE_UNREAD };
  }

  private async request({ request, body }: Traffic, log: EventLog): Promise<void> {
    const read =
      body && ((await (await this.openWeb?.())?.readBody(body, request.headers ?? {})) ?? { error: PAGE_UNREAD });
    const origin = URL.parse(request.url)?.origin;
    const circumstances = { cause: this.lastStep, typed: this.typed, contacted: this.contacted.has(origin) };
    log.onScreen({ type: "stage", request: { ...request, ...read, ...circumstances } });
    this.contacted.add(origin);
  }
}
