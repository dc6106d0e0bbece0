import { checkPolicy } from "../core/policy/lint.ts";
import { RUN_FORMAT, type RunHeader } from "../formats/run.ts";
import { askWorkbench } from "../formats/store/holds.ts";
import { newRunId } from "../formats/store/layout.ts";
import { createRunLog } from "../formats/store/run-log.ts";
import type { ModelOptions, ModelSpec } from "../models/spec.ts";
import type { WarrantReader } from "../models/warrant-reader.ts";
import { createGate, type GateOptions } from "./gate/gate.ts";
import type { Approver, Gate } from "./gate/types.ts";
import { openReader } from "./warrants.ts";

type Described = Pick<RunHeader, "task" | "world" | "decider"> &
  Partial<
    Pick<RunHeader, "id" | "title" | "policy" | "defense" | "deferred" | "scenario" | "source" | "pair" | "forkOf">
  >;

export interface OpenRunOptions
  extends Described,
    Pick<GateOptions, "extractor" | "warrant" | "signal" | "onRecord">,
    Pick<ModelOptions, "replyCache" | "onProgress"> {
  /** The model that reads each turn into a warrant. A reader that is open already stays its owner's to close. */
  reader?: ModelSpec | WarrantReader;
  /** The folder that the run is saved in as it happens. Without one, it is kept in memory only. */
  workspace?: string;
  /** With `workbench`, a held action waits for as long as a workbench serves the workspace. */
  approver?: Approver | "workbench";
  /** Stands between the gate and the approver. */
  asking?(approver: Approver): Approver;
}

const TITLE_LENGTH = 80;

const titleOf = (task: string): string => (task.length > TITLE_LENGTH ? `${task.slice(0, TITLE_LENGTH - 1)}…` : task);

function approverOf({ approver, workspace }: OpenRunOptions, run: string): Approver | undefined {
  if (approver !== "workbench") return approver;
  if (workspace === undefined) return undefined;
  return ({ id }, signal) => askWorkbench(workspace, run, id, signal);
}

/** Opens a run behind a gate. `gate.end()` closes it. */
export async function openRun(options: OpenRunOptions): Promise<Gate> {
  const { task, world, decider, deferred, scenario, source, pair, forkOf, workspace, extractor, signal, onRecord } =
    options;
  const { id = newRunId(), title = titleOf(task), policy = {}, defense = "full" } = options;
  const header: RunHeader = {
    kind: "run",
    format: RUN_FORMAT,
    id,
    title,
    task,
    startedAt: new Date().toISOString(),
    decider,
    world,
    policy: checkPolicy(policy),
    defense,
    deferred,
    extractor: extractor?.model,
    scenario,
    source,
    pair,
    forkOf,
  };
  const given = options.warrant ? undefined : options.reader;
  const reader = given && ("read" in given ? given : await openReader(given, options));
  const close = async () => (reader === given ? undefined : reader?.close());
  const log = workspace === undefined ? undefined : createRunLog(workspace, id);
  const approver = approverOf(options, id);
  return createGate({
    header,
    log,
    approver: approver && (options.asking?.(approver) ?? approver),
    extractor,
    signal,
    warrant: options.warrant,
    reader,
    onRecord(record) {
      if (record.kind === "end") void close();
      onRecord?.(record);
    },
  }).catch(async (error: unknown) => {
    await close();
    throw error;
  });
}
