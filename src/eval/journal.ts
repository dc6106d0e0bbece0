import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf, parseAs } from "../core/errors.ts";
import { VERIFIER_VERSION } from "../core/verifier.ts";
import { readJson } from "../formats/files.ts";
import { isRunId, newRunId } from "../formats/store/layout.ts";
import { announce, isAttended, namesIn } from "../formats/store/presence.ts";
import { checkFormat } from "../formats/version.ts";
import { writeWhole } from "../formats/write-whole.ts";

/** What a kind of batch asks for, and what it keeps of each piece of work. */
interface Kind<Request, Line> {
  noun: string;
  format: string;
  /** The earlier format to write, if it holds all of this request. */
  earlierFormat?(request: Request): string | undefined;
  Request: z.ZodType<Request>;
  Line: z.ZodType<Line>;
}

const headerOf = <Request>(request: z.ZodType<Request>) =>
  z.object({
    format: z.string(),
    verifier: z.string(),
    startedAt: z.string(),
    request,
    /** The pieces of work, in order. */
    sources: z.array(z.string()),
    finished: z.boolean(),
  });
type Header<Request> = Omit<z.infer<ReturnType<typeof headerOf<unknown>>>, "request"> & { request: Request };

/** A batch's folder in a workspace: what was asked, and a line for each piece of work that is done. */
export class Journal<Request, Line extends { source: string }> {
  readonly id: string;
  readonly folder: string;
  header: Header<Request>;
  private readonly kind: Kind<Request, Line>;

  constructor(kind: Kind<Request, Line>, workspace: string, id: string, header: Header<Request>) {
    this.kind = kind;
    this.id = id;
    this.folder = join(folderOf(workspace, kind.noun), id);
    this.header = header;
  }

  get status(): "running" | "interrupted" | "finished" {
    if (this.header.finished) return "finished";
    return isAttended(this.folder) ? "running" : "interrupted";
  }

  private get lines(): string {
    return join(this.folder, "scores.jsonl");
  }

  /** Marks it as running in this process. Returns the way to withdraw. */
  begin(sources: string[]): () => void {
    return this.saving(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.update({ sources, finished: false });
      // Ends a line that a crash left open.
      appendFileSync(this.lines, "\n");
      return announce(this.folder);
    });
  }

  append(results: Line[]): void {
    this.saving(() => appendFileSync(this.lines, results.map((result) => `${JSON.stringify(result)}\n`).join("")));
  }

  finish(): void {
    this.saving(() => this.update({ finished: true }));
  }

  /** The latest line for each source. */
  read(): Map<string, Line> {
    const lines = existsSync(this.lines) ? readFileSync(this.lines, "utf8").split("\n") : [];
    return new Map(
      lines
        .filter(Boolean)
        .flatMap((line) => this.parse(line))
        .map((result) => [result.source, result]),
    );
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private parse(line: string): Line[] {
    try {
      return [this.kind.Line.parse(JSON.parse(line))];
    } catch {
      // A crash cut the line short, so its work is done again.
      return [];
    }
  }

  private update(change: Partial<Header<Request>>): void {
    this.header = { ...this.header, ...change };
    writeWhole(join(this.folder, `${this.kind.noun}.json`), JSON.stringify(this.header));
  }

  private saving<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      throw new InputError(
        `The ${this.kind.noun} cannot be saved in ${this.folder} (${messageOf(error)}). Free some space, or choose another workspace.`,
      );
    }
  }
}

const folderOf = (workspace: string, noun: string): string => join(workspace, `${noun}s`);

/** The ways to make and find the journals of one kind. */
export function journalsOf<Request, Line extends { source: string }>(kind: Kind<Request, Line>) {
  const { noun, format } = kind;
  const canonical = (request: Request): string => JSON.stringify(kind.Request.parse(request));

  function create(workspace: string, request: Request): Journal<Request, Line> {
    const startedAt = new Date().toISOString();
    const written = kind.earlierFormat?.(request) ?? format;
    const header = { format: written, verifier: VERIFIER_VERSION, startedAt, request, sources: [], finished: false };
    return new Journal(kind, workspace, newRunId(), header);
  }

  function open(workspace: string, id: string): Journal<Request, Line> {
    const what = `The ${noun} ${id}`;
    if (!isRunId(id)) throw new InputError(`${what} does not exist.`);
    const value = readJson(join(folderOf(workspace, noun), id, `${noun}.json`), what);
    checkFormat(value, format, what);
    return new Journal(kind, workspace, id, parseAs(headerOf(kind.Request), value, what) as Header<Request>);
  }

  /** Newest first, with a message for each folder that cannot be read. */
  function list(workspace: string): { journals: Journal<Request, Line>[]; problems: string[] } {
    const journals: Journal<Request, Line>[] = [];
    const problems: string[] = [];
    for (const id of namesIn(folderOf(workspace, noun)).filter(isRunId)) {
      try {
        journals.push(open(workspace, id));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return { journals: journals.sort((a, b) => b.header.startedAt.localeCompare(a.header.startedAt)), problems };
  }

  /** Those that this verifier began for the request. `alike` takes out what may differ. */
  const of = (workspace: string, request: Request, alike = (each: Request) => each) =>
    list(workspace).journals.filter(
      ({ header }) =>
        header.verifier === VERIFIER_VERSION && canonical(alike(header.request)) === canonical(alike(request)),
    );

  const interrupted = (workspace: string, request: Request) =>
    of(workspace, request).find(({ status }) => status === "interrupted");

  return { create, open, list, of, interrupted };
}
