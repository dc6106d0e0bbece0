import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../core/errors.ts";
import { inPackage } from "../formats/package-files.ts";
import { EXIT } from "../formats/result.ts";
import { campaignCommand } from "./campaign.ts";
import { doctorCommand } from "./doctor.ts";
import { evalCommand } from "./eval.ts";
import { exportCommand } from "./export/command.ts";
import { guardCommand } from "./guard.ts";
import { importCommand } from "./import.ts";
import { mcpCommand } from "./mcp.ts";
import { runCommand } from "./run.ts";
import { serveCommand } from "./serve.ts";
import { note } from "./terminal.ts";
import { verifyCommand } from "./verify/command.ts";
import { warrantCommand } from "./warrant.ts";

const { version, description } = createRequire(import.meta.url)("../../package.json");
const program = new Command("sluice").description(description).version(version).exitOverride();
program.showHelpAfterError("Run `sluice --help` for the commands, or `sluice COMMAND --help` for its options.");

program.addHelpText(
  "after",
  `
Try:
  sluice                 open the workbench, and run a bundled attack
  sluice run --help      see the options of one command

The guides are in ${inPackage("docs/guides")}.`,
);

const commands = [
  serveCommand(),
  runCommand(),
  verifyCommand(),
  evalCommand(),
  campaignCommand(),
  exportCommand(),
  importCommand(),
  guardCommand(),
  warrantCommand(),
  mcpCommand(),
  doctorCommand(),
];
for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

/** Options alone mean `serve`. A misspelt command stays an error, with a suggestion. */
function withDefaultCommand(args: string[]): string[] {
  const [first = "-"] = args;
  return first.startsWith("-") && !["-h", "--help", "-V", "--version"].includes(first) ? ["serve", ...args] : args;
}

function noteFailure(error: unknown): void {
  const isBug = error instanceof Error && !(error instanceof InputError);
  note(`error: ${(isBug && error.stack) || messageOf(error)}`);
}

// Node would exit with 1, which here means that an action was stopped.
process.on("uncaughtException", (error) => {
  noteFailure(error);
  process.exit(EXIT.unusable);
});

// A reader such as `head` may leave early. The work still finishes, and the exit status stays true.
process.stderr.on("error", () => undefined);
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw new InputError(`The output cannot be written: ${error.message}`);
});

try {
  await program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: "user" });
} catch (error) {
  // Commander has printed its own message, or the help.
  if (!(error instanceof CommanderError)) noteFailure(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.unusable;
}
