import { Command } from "commander";
import colors from "picocolors";
import { jsonOption, type SharedOptions, workspaceOption } from "./options.ts";
import { jsonLine, plain, print } from "./terminal.ts";

const MARKS = { ok: colors.green, optional: colors.yellow, missing: colors.red };

async function doctor({ workspace, json }: Pick<SharedOptions, "workspace" | "json">): Promise<void> {
  const { diagnose } = await import("./diagnose.ts");
  const findings = await diagnose(workspace);
  if (json) print(jsonLine({ checks: findings }));
  else
    for (const { name, status, detail } of findings)
      print(`${MARKS[status](status.padEnd(9))}${name.padEnd(13)}${plain(detail)}`);
  if (findings.some(({ status }) => status === "missing")) process.exitCode = 1;
}

export const doctorCommand = (): Command =>
  new Command("doctor")
    .description("check the installation, and say how to get what is missing")
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(doctor);
