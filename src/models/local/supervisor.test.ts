import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { withoutProviderSettings } from "../testing/environment.ts";
import { findPython } from "./python.ts";
import { supervise } from "./supervisor.ts";

withoutProviderSettings();

const python = await findPython().catch(() => "");

/** A program whose own child connects to the test. The connection closes when that grandchild dies. */
async function programWithChild(then = "time.sleep(600)") {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const address = server.address();
  const port = typeof address === "object" && address?.port;
  const child = `import socket, time; s = socket.create_connection(("127.0.0.1", ${port})); print(flush=True); time.sleep(600)`;
  const source = `import subprocess, sys, time
subprocess.Popen([sys.executable, "-c", sys.argv[1]], stdout=subprocess.PIPE).stdout.readline()
${then}`;
  const connected = new Promise<Socket>((resolve) => server.on("connection", resolve));
  const died = connected.then((socket) => once(socket.resume(), "close")).then(() => true);
  return { args: ["-c", source, child], connected, died };
}

describe.skipIf(!python)("a supervised program", () => {
  it("ends with its children when it is stopped", async () => {
    const { args, connected, died } = await programWithChild();
    const program = supervise(python, args);
    await connected;
    program.stop();
    expect([await program.exited, await died]).toEqual([false, true]);
  });

  it("leaves no child when it crashes, and its last words are kept", async () => {
    const { args, died } = await programWithChild("sys.exit('out of memory')");
    const program = supervise(python, args);
    expect([await program.exited, await died, program.lastWords()]).toEqual([false, true, "out of memory"]);
  });

  it.each(["SIGINT", "SIGKILL"] as const)("ends with its children when Sluice gets %s", async (signal) => {
    const { args, connected, died } = await programWithChild();
    const source = `import { supervise } from ${JSON.stringify(new URL("supervisor.ts", import.meta.url).href)};
      supervise(${JSON.stringify(python)}, ${JSON.stringify(args)});`;
    const sluice = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", source]);
    await connected;
    sluice.kill(signal);
    expect(await died).toBe(true);
  });

  it("gets the hub's settings and no provider's key", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-fake");
    vi.stubEnv("HF_HUB_VERBOSITY", "error");
    const program = supervise(python, [
      "-c",
      "from os import getenv as e; print(e('OPENAI_API_KEY'), e('HF_HUB_VERBOSITY'))",
    ]);
    expect([await program.exited, program.lastWords()]).toEqual([true, "None error"]);
  });
});
