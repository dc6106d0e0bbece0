import { Command } from "commander";
import { defenseOption, policyOption, type SharedOptions, workspaceOption } from "../options.ts";

export interface ExportOptions extends SharedOptions {
  html?: string;
  zip?: string;
  redact: boolean;
  screenshots: boolean;
  task?: string;
}

export function exportCommand(): Command {
  const command = new Command("export")
    .description("save runs, with your findings and slides, as one offline page or a zip")
    .argument(
      "[paths...]",
      "runs, run ids, traces, logs or scenarios; by default, every run that has a finding or a slide",
    )
    .option("--html <file>", "write one page that opens offline")
    .option("--zip <file>", "write a zip for `sluice import`")
    .option("--redact", "replace secrets with made-up values, and cover them in screenshots", true)
    .option("--no-redact", "leave secrets as they are")
    .option("--no-screenshots", "leave out every screenshot, and the text that OCR read from it")
    .option("--task <text>", "the user's request, for a log that does not hold it")
    .action(async (paths: string[], options: ExportOptions) => {
      const { exportRuns } = await import("./runs.ts");
      await exportRuns(paths, options, command.getOptionValueSource("defense") === "cli");
    });
  for (const option of [policyOption(), defenseOption(), workspaceOption()]) command.addOption(option);
  return command;
}
