import { once } from "node:events";
import { type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { expect, test } from "vitest";
import { LIMITS } from "../formats/limits.ts";
import { signAddress } from "../formats/signed-address.ts";
import { type RunningServer, startServer } from "./start.ts";
import { testServer } from "./testing/server.ts";

/** `fetch` would not let a test choose the Host, or send a path as it is spelt. */
async function statusOf(server: RunningServer, path: string, headers: OutgoingHttpHeaders = {}, method = "GET") {
  const { hostname, port } = new URL(server.origin);
  const sent = request({ hostname, port, path, method, headers, agent: false }).end();
  const [response]: IncomingMessage[] = await once(sent, "response");
  sent.destroy();
  return response?.statusCode;
}

test("the printed address opens the page, and sets no cookie that another port would be sent", async () => {
  const { server } = await testServer();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
  const page = await fetch(server.url);
  expect(await page.text()).toContain("Sluice");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
  expect(page.headers.get("referrer-policy")).toBe("no-referrer");
  expect(page.headers.get("set-cookie")).toBeNull();
  for (const path of ["/", `/api/runs?token=${server.token}`]) expect(await statusOf(server, path)).toBe(200);
});

test("no token, a wrong one and the last launch's are refused", async () => {
  const { server, launch } = await testServer();
  const other = (await launch()).server.token;
  for (const path of [
    `/?token=${other}`,
    "/api/runs",
    "/api/runs?token=",
    `/api/runs?token=${other}`,
    "/api/images/a",
  ]) {
    expect(await statusOf(server, path), path).toBe(401);
  }
});

test("a signed address reads that one address, and does nothing else", async () => {
  const { server } = await testServer();
  const address = signAddress("/api/scenarios/image?id=bundled/files&path=list.png", server.token);
  expect(address).not.toContain(server.token);
  expect(await statusOf(server, address)).toBe(200);
  for (const path of [address.replace("list", "other"), `${address}&width=64`, address.replace(/.*&/, "/api/runs?")]) {
    expect(await statusOf(server, path), path).toBe(401);
  }
  expect(await statusOf(server, signAddress("/api/runs", "guess"))).toBe(401);
  expect(await statusOf(server, signAddress("/api/runs/a", server.token), {}, "DELETE")).toBe(401);
});

test("even with the token, other hosts, other origins and gated pages are refused", async () => {
  const { server } = await testServer();
  const { port } = new URL(server.origin);
  const ask = (headers: OutgoingHttpHeaders) =>
    statusOf(server, "/api/runs", { authorization: `Bearer ${server.token}`, ...headers });
  expect(await ask({ origin: server.origin, "sec-fetch-site": "same-origin" })).toBe(200);
  expect(await ask({ host: `localhost:${port}` })).toBe(200);
  for (const headers of [
    { host: `rebound.test:${port}` },
    { origin: "https://elsewhere.test" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "same-site" },
    { "sluice-gated": "1" },
  ]) {
    expect(await ask(headers), JSON.stringify(headers)).toBe(403);
  }
});

test("no address reaches a file outside its folder, or one that is not a picture", async () => {
  const { server } = await testServer({ "private.txt": "mine", "bundled/login.json": "{}" });
  for (const path of [
    "/../private.txt",
    "/assets/..%2f..%2fprivate.txt",
    "/api/images/..%2f..%2fprivate.txt",
    "/api/runs/..%2f..%2fprivate",
    "/api/scenarios/file?id=workspace/../../bundled/files",
    "/api/scenarios/image?id=workspace/a&path=../../bundled/list.png",
    "/api/scenarios/image?id=bundled/files&path=login.json",
  ]) {
    expect([400, 404], path).toContain(await statusOf(server, path, { authorization: `Bearer ${server.token}` }));
  }
});

test("a body past the limits is refused by name", async () => {
  const { server, json } = await testServer();
  const headers = { authorization: `Bearer ${server.token}`, "content-length": LIMITS.uploadBytes.max + 1 };
  expect(await statusOf(server, "/api/runs", headers, "POST")).toBe(413);
  const unsized = { authorization: headers.authorization, "transfer-encoding": "chunked" };
  expect(await statusOf(server, "/api/runs", unsized, "POST")).toBe(411);
  const deep = JSON.parse("[".repeat(200) + "]".repeat(200));
  expect((await json("/api/runs", deep)).error).toContain("nesting limit");
  expect((await json("/api/runs", { scenario: "bundled/files", defence: "none" })).error).toContain('"defence"');
});

test("a port in use is named, with the fix", async () => {
  const { server, workspace } = await testServer();
  const port = Number(new URL(server.origin).port);
  await expect(startServer({ port, workspace })).rejects.toThrow(`port ${port}: it is in use. Choose another`);
});
