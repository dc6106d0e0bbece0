import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Connection } from "../browser/connection.ts";
import { GATED_HEADER } from "../proxy/upstream.ts";

const USE_THE_URL = "Attach with the ws:// URL that sluice guard printed. Puppeteer takes it as browserWSEndpoint.";

const endpointOf = (port = 0): string => `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")}`;

/** Only Linux says who owns the other end of a connection. */
async function isFromThisUser({ remotePort, localPort }: Socket): Promise<boolean> {
  const table = await readFile("/proc/net/tcp", "utf8").catch(() => "");
  return table.split("\n").some((line) => {
    const [, from, to, , , , , user, , inode] = line.trim().split(/\s+/);
    // A socket that is closing has no inode, and is listed as root's.
    const isOpen = inode !== "0";
    return (
      from === endpointOf(remotePort) && to === endpointOf(localPort) && isOpen && user === `${process.getuid?.()}`
    );
  });
}

/** Answers `/json/version` for a client that knows only the port. The URL drives the browser, so no page or other user gets it. */
export async function describeBrowser(
  { url, headers, socket }: IncomingMessage,
  response: ServerResponse,
  connection: Connection,
  webSocketDebuggerUrl: string,
): Promise<void> {
  const refuse = (status: number) => void response.writeHead(status, USE_THE_URL).end(USE_THE_URL);
  if (!/\/json\/version\/?$/.test(url ?? "")) return refuse(404);
  const isFromPage = headers.origin || headers["sec-fetch-site"] || headers[GATED_HEADER];
  const isByAddress = /^(127\.0\.0\.1|localhost):\d+$/.test(headers.host ?? "");
  if (isFromPage || !isByAddress || !(await isFromThisUser(socket))) return refuse(403);
  const version = await connection.root.send("Browser.getVersion").catch(() => undefined);
  if (!version) return refuse(503);
  const { product: Browser, protocolVersion, userAgent } = version;
  response
    .writeHead(200, { "content-type": "application/json" })
    .end(
      JSON.stringify({ Browser, "Protocol-Version": protocolVersion, "User-Agent": userAgent, webSocketDebuggerUrl }),
    );
}
