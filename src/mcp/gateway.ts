import { dirname } from "node:path";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type ListRootsResult, RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { type GuardedBrowser, type GuardOptions, guardBrowser, openGuardedRun } from "../agents/guard/guard.ts";
import { messageOf } from "../core/errors.ts";
import type { Run } from "../formats/run.ts";
import { DEFAULT_WORKSPACE, layoutOf } from "../formats/store/layout.ts";
import { awaitRequests } from "../formats/store/requests.ts";
import { closeAll, connectAll } from "./backends.ts";
import type { Backend } from "./catalog.ts";
import { planServers, withPresets } from "./presets.ts";
import { Questions } from "./questions.ts";
import type { ServerSpec } from "./servers.ts";
import { Sessions } from "./session.ts";
import { Tools } from "./tools.ts";

export interface GatewayOptions extends Omit<GuardOptions, "task"> {
  servers: ServerSpec[];
  /** Without one, reads pass and sinks are held until a person gives one in the workbench. */
  task?: string;
  /** How long a server may be silent about a request. */
  timeoutMs: number;
  /** Files, besides the workspace's runs and holds, that no tool call may name. */
  ownFiles?: string[];
}

export interface Gateway {
  readonly run: Run;
  /** Serves one client. All clients share the run. */
  serve(transport: Transport): Promise<void>;
  /** Closes the servers and ends the run. */
  end(): Promise<Run>;
}

/** Starts the servers behind one gate, so that what is read from one taints what is sent through another. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { task = "", workspace = DEFAULT_WORKSPACE, timeoutMs, ownFiles = [], log = console.error } = options;
  const servers = planServers(options.servers);
  const hasBrowser = servers.some(({ usesGatedBrowser }) => usesGatedBrowser);
  const questions = new Questions({
    eventOf: (id) => gate.run.events.findLast((event) => event.id === id),
    carriesProtected: (text) => gate.carriesProtected(text),
  });
  const guarded = await openGuardedRun(
    {
      ...options,
      task,
      title: task.trim() ? undefined : "MCP session",
      policy: withPresets(options.policy ?? {}, servers),
    },
    { world: hasBrowser ? "live" : "tools", decider: { kind: "agent", name: "mcp" }, mayLackTask: true },
    (approver) => questions.approver(approver),
  );
  const { gate } = guarded;

  let browser: GuardedBrowser | undefined;
  let backends: Backend[] = [];
  let sessions: Sessions | undefined;
  let greet = () => {};
  const greeted = new Promise<void>((resolve) => {
    greet = resolve;
  });
  /** A server asks which folders it may use before any client is there to say. */
  const roots = async (): Promise<ListRootsResult> => {
    await greeted;
    const latest = [...(sessions?.servers ?? [])].findLast((server) => server.getClientCapabilities()?.roots);
    return (await latest?.listRoots()) ?? { roots: [] };
  };
  const close = async () => {
    gate.dismiss();
    await Promise.allSettled([...(sessions?.servers ?? [])].map((server) => server.close()));
    await closeAll(backends);
    await browser?.close();
  };

  try {
    if (hasBrowser) browser = await guardBrowser(guarded, options);
    const onListChanged = (method: string) => void sessions?.onListChanged(method);
    backends = await connectAll(
      servers,
      { timeoutMs, log, roots, onListChanged, isExcused: () => questions.isOpen },
      browser?.url,
    );
  } catch (error) {
    await close();
    await gate.end({ status: "failed", failure: messageOf(error) });
    throw error;
  }
  const layout = workspace ? layoutOf(workspace) : undefined;
  const ownFolders = layout ? [layout.runs, dirname(layout.workbenches)] : [];
  const tools = new Tools({ gate, questions, browser, ownPaths: [...ownFolders, ...ownFiles] });
  const open = new Sessions(gate, backends, tools, log);
  sessions = open;
  const followUp = (request: string) => {
    gate.post({ actor: "user", type: "root", parents: [], output: request });
    return gate.posted();
  };
  const stopListening = workspace ? awaitRequests(workspace, gate.run.header.id, followUp, log) : undefined;

  const tellOfRoots = async () =>
    void (await Promise.allSettled(backends.map(({ upstream }) => upstream.client.sendRootsListChanged())));
  const welcome = (server: Server) => {
    open.servers.add(server);
    greet();
    if (open.servers.size > 1 && server.getClientCapabilities()?.roots) void tellOfRoots();
  };
  let ending: Promise<Run> | undefined;
  return {
    run: gate.run,
    async serve(transport) {
      const server = await open.open();
      server.oninitialized = () => welcome(server);
      server.onclose = () => open.servers.delete(server);
      server.setNotificationHandler(RootsListChangedNotificationSchema, tellOfRoots);
      await server.connect(transport);
    },
    end() {
      stopListening?.();
      ending ??= close().then(() => gate.end());
      return ending;
    },
  };
}
