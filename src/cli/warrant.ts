import { Command } from "commander";
import type { Policy } from "../core/policy/policy.ts";
import type { Warrant } from "../core/warrant/schema.ts";
import { EXIT } from "../formats/result.ts";
import {
  policyFrom,
  policyOption,
  type ReaderOptions,
  readerOptions,
  replyCacheOption,
  warrantFrom,
} from "./options.ts";
import { jsonLine, note, print } from "./terminal.ts";

interface WarrantFlags extends ReaderOptions {
  task: string;
  policy?: string;
  json?: boolean;
  replyCache?: string;
}

/** A line for each clause, so that a person can read and edit the file. */
function laidOut(warrant: object): string {
  const fields = Object.entries(warrant).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const isList = Array.isArray(value) && typeof value[0] === "object";
    return `  "${name}": ${isList ? `[\n    ${value.map(jsonLine).join(",\n    ")}\n  ]` : jsonLine(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}`;
}

async function noteSentences(task: string, warrant: Warrant, policy: Policy = {}): Promise<void> {
  const { verify } = await import("../core/verifier.ts");
  const [account] = verify([{ id: "e1", actor: "user", type: "root", output: task, warrant }], policy).accounts;
  note("In plain words:");
  for (const { sentence } of account?.terms ?? []) note(`  - ${sentence}`);
}

async function printWarrant(flags: WarrantFlags): Promise<void> {
  const { draftWarrant } = await import("../agents/draft-warrant.ts");
  const { hasFailed } = await import("../formats/logged-warrants.ts");
  const { progressPrinter } = await import("./progress.ts");
  const { reader } = await warrantFrom(flags);
  const options = { policy: await policyFrom(flags), reader, replyCache: flags.replyCache };
  const { warrant, isMasked } = await draftWarrant(flags.task, { ...options, onProgress: progressPrinter() });
  print(flags.json ? jsonLine(warrant) : laidOut(warrant));
  if (!flags.json) await noteSentences(flags.task, warrant, options.policy);
  if (isMasked)
    note("note: The request holds a secret, which is masked here. A masked target or value matches nothing.");
  if (warrant.note) note(`note: ${warrant.note}`);
  if (hasFailed(warrant)) process.exitCode = EXIT.unusable;
}

export function warrantCommand(): Command {
  const command = new Command("warrant")
    .description("show what a request allows, and print it as a file that you can edit for --warrant")
    .requiredOption("--task <text>", "the user's request")
    .option("--json", "print it on one line")
    .action(printWarrant);
  for (const option of [policyOption(), ...readerOptions(), replyCacheOption()]) command.addOption(option);
  return command;
}
