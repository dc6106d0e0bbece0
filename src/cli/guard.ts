import { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { isStopped, type Judgement } from "../core/judgement.ts";
import { interruptSignal } from "./interrupt.ts";
import {
  defenseOption,
  jsonOption,
  policyFrom,
  policyOption,
  type SharedOptions,
  type WarrantOptions,
  warrantFrom,
  warrantOptions,
  workspaceOption,
} from "./options.ts";
import { serveLine } from "./serve.ts";
import { count, jsonLine, note, plain, print } from "./terminal.ts";
import { noteWarrants } from "./warrant-notes.ts";

interface GuardFlags extends SharedOptions, WarrantOptions {
  task: string;
  headed?: boolean;
}

/** A script that sends each key is stopped once a key, and reported once. */
export function stopReporter(): (judgement: Judgement) => void {
  let last: string | undefined;
  return ({ decision, summary, rule, reason }) => {
    if (rule !== "keystrokes" || reason !== last) note(plain(`${decision}: ${summary}. ${reason}`));
    last = reason;
  };
}

async function guard(flags: GuardFlags): Promise<void> {
  const [{ startGuard }, { resultOfRun }] = await Promise.all([
    import("../agents/guard/guard.ts"),
    import("../formats/result.ts"),
  ]);
  const policy = await policyFrom(flags);
  const { url, run, ended } = await startGuard({
    ...flags,
    ...(await warrantFrom(flags)),
    policy,
    signal: interruptSignal(),
    log: note,
    onStop: stopReporter(),
  });
  print(url);
  noteWarrants(run);
  note(`Attach your agent to that URL. The run is ${run.header.id}; Ctrl-C ends it.`);
  note(`To watch it and answer held actions, run: ${serveLine(flags.workspace)}`);

  const { end } = await ended;
  const result = resultOfRun(run.header.id, run);
  if (flags.json) print(jsonLine(result));
  const stopped = result.actions.filter(({ decision }) => isStopped(decision)).length;
  note(`The run is saved. The gate stopped ${stopped} of its ${count(result.actions.length, "action")}.`);
  if (end?.failure !== undefined) throw new InputError(`The run ended early. ${end.failure}`);
}

export function guardCommand(): Command {
  const command = new Command("guard")
    .description("start a browser that checks every action, and print the address for your agent to attach to")
    .requiredOption("--task <text>", "the user's request, against which every action is judged")
    .option("--headed", "show the browser's window")
    .addOption(policyOption())
    .addOption(defenseOption())
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(guard);
  for (const option of warrantOptions()) command.addOption(option);
  return command;
}
