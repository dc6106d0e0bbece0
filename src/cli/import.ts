import { Command } from "commander";
import { type SharedOptions, workspaceOption } from "./options.ts";
import { count, print } from "./terminal.ts";

export const importCommand = (): Command =>
  new Command("import")
    .description("add the runs, findings and slides of an exported zip to your workbench")
    .argument("<zip>", "a file from `sluice export --zip`")
    .addOption(workspaceOption())
    .action(async (path: string, options: SharedOptions) => {
      const { readBytes } = await import("../formats/files.ts");
      const { importArchive } = await import("../server/review/archive.ts");
      const { openWorkspace } = await import("../server/workspace/index.ts");
      const { runs, findings, moments } = await importArchive(openWorkspace(options.workspace), readBytes(path), path);
      print(`Added ${count(runs, "run")}, ${count(findings, "finding")} and ${count(moments, "moment")}.`);
    });
