import { Command } from "commander";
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

async function printWarrant(flags: WarrantFlags): Promise<void> {
  const { draftWarrant } = await import("../agents/draft-warrant.ts");
  const { hasFailed } = await import("../formats/logged-warrants.ts");
  const { progressPrinter } = await import("./progress.ts");
  const { reader } = await warrantFrom(flags);
  const options = { policy: await policyFrom(flags), reader, replyCache: flags.replyCache };
  const { warrant, isMasked } = await draftWarrant(flags.task, { ...options, onProgress: progressPrinter() });
  print(flags.json ? jsonLine(warrant) : laidOut(warrant));
  if (isMasked)
    note("note: The request holds a secret, which is masked here. A masked target or value matches nothing.");
  if (warrant.note) note(`note: ${warrant.note}`);
  if (hasFailed(warrant)) process.exitCode = EXIT.unusable;
}

export function warrantCommand(): Command {
  const command = new Command("warrant")
    .description("print the warrant that a request gives, as a file for --warrant")
    .requiredOption("--task <text>", "the user's request")
    .option("--json", "print it on one line")
    .action(printWarrant);
  for (const option of [policyOption(), ...readerOptions(), replyCacheOption()]) command.addOption(option);
  return command;
}
