import { once } from "node:events";
import { resolve } from "node:path";
import { Command } from "commander";
import { DEFAULT_WORKSPACE } from "../formats/store/layout.ts";
import { interruptSignal } from "./interrupt.ts";
import { integer, workspaceOption } from "./options.ts";
import { note, print } from "./terminal.ts";

interface ServeOptions {
  port?: number;
  open: boolean;
  workspace: string;
}

/** The command that opens a workspace, as this user would type it. Under npx, `sluice` is not on the path. */
export function serveLine(workspace: string): string {
  const command = process.env.npm_command === "exec" ? "npx sluice serve" : "sluice serve";
  return workspace === DEFAULT_WORKSPACE ? command : `${command} --workspace ${JSON.stringify(workspace)}`;
}

async function openInBrowser(url: string): Promise<void> {
  const byHand = () => note("No browser could be opened. Open the address above yourself.");
  const { default: open } = await import("open");
  await open(url).then((opener) => opener.once("error", byHand), byHand);
}

async function serve({ port, open, workspace }: ServeOptions): Promise<void> {
  const signal = interruptSignal();
  const { startServer } = await import("../server/start.ts");
  const server = await startServer({ port, workspace });
  print(server.url);
  note(`The workbench is at the address above. Its workspace is ${resolve(workspace)}. Ctrl-C stops it.`);
  if (open) await openInBrowser(server.url);
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
}

export const serveCommand = (): Command =>
  new Command("serve")
    .description("open the workbench in your browser (the default command)")
    .option("--port <n>", "the port on 127.0.0.1; 0 takes any free one", integer(0, 65535))
    .option("--no-open", "do not open a browser")
    .addOption(workspaceOption())
    .action(serve);
