import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { inPackage } from "../src/formats/package-files.ts";
import { type Figure, median, timed } from "./figure.ts";

const CALLS = 400;
const LINES = 30;

/** Passes bytes both ways, and reads none of them. */
const BARE_RELAY = `const child = require("node:child_process").spawn(process.execPath, process.argv.slice(1), { stdio: ["pipe", "pipe", "ignore"] });
  process.stdin.pipe(child.stdin);
  child.stdout.pipe(process.stdout);`;

async function connect(args: string[]): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  await client.listTools();
  return client;
}

/** Reads a different file of about 2 kB on each call, from the real filesystem server. The three arms take turns. */
export async function run(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "sluice-bench-"));
  const files = join(folder, "files");
  mkdirSync(files);
  const server = [inPackage("node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"), files];
  const gateway = [
    inPackage("bin/sluice.js"),
    "mcp",
    "--task",
    "Summarise the notes.",
    "--workspace",
    join(folder, "workspace"),
  ];
  const clients = await Promise.all(
    [server, ["-e", BARE_RELAY, ...server], [...gateway, "--", process.execPath, ...server]].map(connect),
  );
  const arms = clients.map((client) => ({ client, times: [] as number[] }));
  try {
    for (let call = 0; call < CALLS; call++) {
      const path = join(files, `${call}.txt`);
      const lines = Array.from(
        { length: LINES },
        (_, line) => `Meeting ${call}, point ${line}: the team went over the plan for the spring.`,
      );
      writeFileSync(path, lines.join("\n"));
      for (const { client, times } of arms) {
        const read = async () => {
          const { isError, content } = await client.callTool({ name: "read_text_file", arguments: { path } });
          if (isError) throw new Error(JSON.stringify(content));
        };
        times.push(await timed(read));
      }
    }
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    rmSync(folder, { recursive: true });
  }
  const [direct = 0, relayed = 0, gated = 0] = arms.map(({ times }) => median(times));
  return [
    { name: "a call straight to the server", value: direct, unit: "ms" },
    { name: "added by the gateway", value: gated - direct, unit: "ms" },
    { name: "through the gateway, against a bare relay", value: gated / relayed, unit: "times" },
  ];
}
