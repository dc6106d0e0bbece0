import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { createCachedPerception } from "../agents/cached-perception.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { errorCode } from "../formats/files.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { announce } from "../formats/store/presence.ts";
import { ActiveRuns } from "./active-runs.ts";
import { createApp } from "./app.ts";
import { BUILT_UI } from "./built-ui.ts";
import { openWorkspace } from "./workspace/index.ts";

const DEFAULT_PORT = 4780;
const LOOPBACK = "127.0.0.1";

export interface ServerOptions {
  /** 0 takes any free port. Without one, the default port is tried first. */
  port?: number;
  workspace: string;
  uiDir?: string;
  /** The folder of the read-only scenarios and recordings, in place of those that ship with Sluice. */
  bundled?: string;
}

export interface RunningServer {
  /** The workbench's address, with its token. */
  url: string;
  origin: string;
  token: string;
  /** Ends the runs that it drives, and leaves nothing running. */
  close(): Promise<void>;
}

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), "listening");
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const cause = errorCode(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  }
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The server has no port.");
  return address.port;
}

function attend(workspace: string): () => void {
  try {
    return announce(layoutOf(workspace).workbenches);
  } catch (error) {
    throw new InputError(
      `Cannot use ${workspace} as the workspace (${messageOf(error)}). Choose another with --workspace.`,
    );
  }
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const workspace = openWorkspace(options.workspace, options.bundled);
  const leave = attend(workspace.dir);
  const server = createServer();
  const port = await listen(server, options.port).catch((error: unknown) => {
    leave();
    throw error;
  });
  const origin = `http://${LOOPBACK}:${port}`;
  const token = randomBytes(24).toString("base64url");
  const closing = new AbortController();
  const perception = createCachedPerception();
  const active = new ActiveRuns(workspace, perception, origin);
  const context = { workspace, perception, active, origin, signal: closing.signal };
  const app = createApp(context, { port, token, uiDir: options.uiDir ?? BUILT_UI });
  // The demo sites and the model clients share this process, and need the real Request and Response.
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  async function close(): Promise<void> {
    server.close();
    await active.close();
    closing.abort();
    leave();
    server.closeAllConnections();
    await perception.close();
  }
  return { url: `${origin}/?token=${token}`, origin, token, close };
}
