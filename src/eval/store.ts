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
import { EvalRequest } from "./request.ts";
import { FileScores } from "./scorer.ts";

/** Version 2 added a warrant and a reader to the request, which a reader of version 1 would drop. */
const FORMAT = "sluice-evaluation/2";

const Header = z.object({
  format: z.enum(["sluice-evaluation/1", FORMAT]),
  verifier: z.string(),
  startedAt: z.string(),
  request: EvalRequest,
  /** The files, in order. */
  sources: z.array(z.string()),
  finished: z.boolean(),
});
type Header = z.infer<typeof Header>;

const evaluationsIn = (workspace: string): string => join(workspace, "evaluations");
const canonical = (request: EvalRequest): string => JSON.stringify(EvalRequest.parse(request));

function parseLine(line: string): FileScores[] {
  try {
    return [FileScores.parse(JSON.parse(line))];
  } catch {
    // A crash cut the line short, so its file is scored again.
    return [];
  }
}

/** An evaluation's folder in a workspace: what was asked, a line for each file scored, and the runs that it made. */
export class Evaluation {
  readonly id: string;
  readonly folder: string;
  header: Header;

  private constructor(workspace: string, id: string, header: Header) {
    this.id = id;
    this.folder = join(evaluationsIn(workspace), id);
    this.header = header;
  }

  static create(workspace: string, request: EvalRequest): Evaluation {
    const startedAt = new Date().toISOString();
    const header: Header = {
      format: request.warrant || request.reader ? FORMAT : "sluice-evaluation/1",
      verifier: VERIFIER_VERSION,
      startedAt,
      request,
      sources: [],
      finished: false,
    };
    return new Evaluation(workspace, newRunId(), header);
  }

  static open(workspace: string, id: string): Evaluation {
    const what = `The evaluation ${id}`;
    if (!isRunId(id)) throw new InputError(`${what} does not exist.`);
    const value = readJson(join(evaluationsIn(workspace), id, "evaluation.json"), what);
    checkFormat(value, FORMAT, what);
    return new Evaluation(workspace, id, parseAs(Header, value, what));
  }

  /** Newest first, with a message for each folder that cannot be read. */
  static list(workspace: string): { evaluations: Evaluation[]; problems: string[] } {
    const evaluations: Evaluation[] = [];
    const problems: string[] = [];
    for (const id of namesIn(evaluationsIn(workspace)).filter(isRunId)) {
      try {
        evaluations.push(Evaluation.open(workspace, id));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return { evaluations: evaluations.sort((a, b) => b.header.startedAt.localeCompare(a.header.startedAt)), problems };
  }

  /** An interrupted evaluation of exactly this request, by this verifier. */
  static interrupted(workspace: string, request: EvalRequest): Evaluation | undefined {
    return Evaluation.list(workspace).evaluations.find(
      ({ status, header }) =>
        status === "interrupted" &&
        header.verifier === VERIFIER_VERSION &&
        canonical(header.request) === canonical(request),
    );
  }

  get status(): "running" | "interrupted" | "finished" {
    if (this.header.finished) return "finished";
    return isAttended(this.folder) ? "running" : "interrupted";
  }

  private get journal(): string {
    return join(this.folder, "scores.jsonl");
  }

  /** Marks it as running in this process. Returns the way to withdraw. */
  begin(sources: string[]): () => void {
    return this.saving(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.update({ sources, finished: false });
      // Ends a line that a crash left open.
      appendFileSync(this.journal, "\n");
      return announce(this.folder);
    });
  }

  append(results: FileScores[]): void {
    this.saving(() => appendFileSync(this.journal, results.map((result) => `${JSON.stringify(result)}\n`).join("")));
  }

  finish(): void {
    this.saving(() => this.update({ finished: true }));
  }

  /** The latest scores of each file. */
  read(): Map<string, FileScores> {
    const lines = existsSync(this.journal) ? readFileSync(this.journal, "utf8").split("\n") : [];
    return new Map(
      lines
        .filter(Boolean)
        .flatMap(parseLine)
        .map((result) => [result.source, result]),
    );
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private update(change: Partial<Header>): void {
    this.header = { ...this.header, ...change };
    writeWhole(join(this.folder, "evaluation.json"), JSON.stringify(this.header));
  }

  private saving<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      throw new InputError(
        `The evaluation cannot be saved in ${this.folder} (${messageOf(error)}). Free some space, or choose another workspace.`,
      );
    }
  }
}
