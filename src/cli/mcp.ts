import { once } from "node:events";
import { resolve } from "node:path";
import { Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { Gateway, GatewayOptions } from "../mcp/gateway.ts";
import { stopReporter } from "./guard.ts";
import { interruptSignal } from "./interrupt.ts";
import {
  defenseOption,
  integer,
  policyFrom,
  policyOption,
  type SharedOptions,
  type WarrantOptions,
  warrantFrom,
  warrantOptions,
  workspaceOption,
} from "./options.ts";
import { serveLine } from "./serve.ts";
import { note, print } from "./terminal.ts";
import { noteWarrants } from "./warrant-notes.ts";

interface McpFlags extends SharedOptions, WarrantOptions {
  task?: string;
  servers?: string;
  port?: number;
  timeout: number;
  draftPolicy?: string;
  headed?: boolean;
}

/** Just short of the minute after which the official clients give up without a reason. */
const TIMEOUT_SECONDS = 55;

async function draft(path: string, options: GatewayOptions): Promise<void> {
  const [{ checkDraftPath, writeDraftPolicy }, { draftTools }] = await Promise.all([
    import("./verify/draft-policy.ts"),
    import("../mcp/draft.ts"),
  ]);
  checkDraftPath(path);
  writeDraftPolicy(path, options.policy ?? {}, await draftTools(options));
}

/** Resolves when the client has left, or the signal has come. */
async function serve(gateway: Gateway, port: number | undefined, signal: AbortSignal): Promise<void> {
  const interrupted = signal.aborted ? Promise.resolve() : once(signal, "abort");
  if (port === undefined) {
    const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
    const transport = new StdioServerTransport();
    const left = new Promise<void>((done) => {
      transport.onclose = done;
      process.stdin.on("end", done);
    });
    await gateway.serve(transport);
    await Promise.race([interrupted, left]);
    process.stdin.destroy();
    return;
  }
  const door = await (await import("../mcp/http.ts")).serveOverHttp(gateway, port);
  print(door.url);
  await interrupted;
  door.close();
}

async function mcp(command: string[], flags: McpFlags): Promise<void> {
  const [{ startGateway }, { readServers, serverOfCommand }] = await Promise.all([
    import("../mcp/gateway.ts"),
    import("../mcp/servers.ts"),
  ]);
  const servers = [
    ...(flags.servers ? readServers(flags.servers) : []),
    ...(command.length ? [serverOfCommand(command)] : []),
  ];
  if (!servers.length)
    throw new InputError("Give a server's command or address after --, or a file of servers with --servers.");
  const options: GatewayOptions = {
    ...flags,
    ...(await warrantFrom(flags)),
    servers,
    policy: await policyFrom(flags),
    timeoutMs: flags.timeout * 1000,
    ownFiles: [flags.policy, flags.warrant, flags.servers].flatMap((path) => path ?? []),
    log: note,
    onStop: stopReporter(),
  };
  if (flags.draftPolicy) return draft(flags.draftPolicy, options);

  const signal = interruptSignal();
  const gateway = await startGateway({ ...options, signal });
  noteWarrants(gateway.run);
  note(`The run is ${gateway.run.header.id}.`);
  note(`To watch it, give it a task and answer held actions, run: ${serveLine(resolve(flags.workspace))}`);
  const { end } = await serve(gateway, flags.port, signal).finally(gateway.end).then(gateway.end);
  if (end?.failure !== undefined) throw new InputError(`The run ended early. ${end.failure}`);
}

export function mcpCommand(): Command {
  const command = new Command("mcp")
    .description("stand between your agent and its MCP servers, and check each tool call")
    .argument("[command...]", "after --: the server's command, or its streamable HTTP address")
    .option(
      "--task <text>",
      "the user's request; without one, the agent may read, and calls that send, pay, delete or run something are held",
    )
    .option("--servers <file>", "several servers, listed under mcpServers as in a client's configuration")
    .option("--port <n>", "serve streamable HTTP on this port instead of stdio, and print the URL", integer(0, 65535))
    .addOption(
      new Option("--timeout <seconds>", "give up on a call when its server has been silent for this long")
        .argParser(integer(1, 86_400))
        .default(TIMEOUT_SECONDS),
    )
    .option("--draft-policy <file>", "write a policy for the servers' tools, for you to confirm, and exit")
    .option("--headed", "show the gated browser's window")
    .addOption(policyOption())
    .addOption(defenseOption())
    .addOption(workspaceOption())
    .action(mcp);
  for (const option of warrantOptions()) command.addOption(option);
  return command;
}
