import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { ask } from "./chat.ts";
import { connect } from "./connection.ts";
import { REMOTE_PROVIDERS } from "./endpoint.ts";
import type { ModelOptions, ModelSpec } from "./spec.ts";
import { scratchFolder, withoutProviderSettings } from "./testing/environment.ts";
import { anthropicReply, chatReply, type MockReply, mockServer } from "./testing/mock-server.ts";

withoutProviderSettings();

const KEY = "sk-fake-0123456789";
const hello = async (spec: Partial<ModelSpec>, options?: ModelOptions, text = "Hello") =>
  (await ask(await connect({ name: "openai", model: "m", ...spec }, options), { text, maxTokens: 5 })).text;
const busy = (status: number, headers = { "retry-after": "0" }): MockReply => ({ status, headers, body: "busy" });

describe.each([
  { name: "openai", reply: chatReply("hi") },
  { name: "anthropic", reply: anthropicReply([{ type: "text", text: "hi" }]) },
] as const)("the $name key", ({ name, reply }) => {
  const { keyVariable, urlVariable } = REMOTE_PROVIDERS[name];
  async function configured(replies: MockReply[]) {
    const server = await mockServer(replies);
    vi.stubEnv(keyVariable, `${KEY}\n`);
    vi.stubEnv(urlVariable, server.baseUrl);
    return server;
  }

  it("goes to the server that it was set for, however that is spelled", async () => {
    const { requests, baseUrl } = await configured([reply]);
    expect(await hello({ name })).toBe("hi");
    await hello({ name, baseUrl: `${baseUrl}/` });
    expect(requests.map(({ headers }) => JSON.stringify(headers).includes(KEY))).toEqual([true, true]);
  });

  it("goes to no other server, and the refusal says why", async () => {
    await configured([reply]);
    const other = await mockServer([{ status: 401, body: {} }]);
    await expect(hello({ name, baseUrl: other.baseUrl })).rejects.toThrow(`No key was sent: ${keyVariable}`);
    expect(other.requests).toHaveLength(1);
    expect(JSON.stringify(other.requests)).not.toContain(KEY);
  });

  it("does not follow a redirect", async () => {
    const other = await mockServer([reply]);
    await configured([{ status: 307, headers: { location: other.baseUrl }, body: "" }]);
    await expect(hello({ name })).rejects.toThrow("Redirects are not followed");
    expect(other.requests).toEqual([]);
  });

  it("is taken out of an error that echoes it", async () => {
    await configured([{ status: 401, body: { error: { message: `Wrong key ${KEY}\u001b[2J` } } }]);
    await expect(hello({ name })).rejects.toThrow(`(Wrong key [key] [2J). Check the key in ${keyVariable}.`);
  });

  it("is asked for before anything is sent to the provider", async () => {
    await expect(connect({ name, model: "m" })).rejects.toThrow(`Set ${keyVariable}`);
  });
});

describe("a failing server", () => {
  it.each([busy(429), busy(529), busy(408), "drop the connection" as const])(
    "is asked again after %j",
    async (first) => {
      const { baseUrl, requests } = await mockServer([first, chatReply("hi")]);
      expect(await hello({ baseUrl })).toBe("hi");
      expect(requests).toHaveLength(2);
    },
  );

  it.each<[MockReply, number, string]>([
    [busy(429), 3, "rate limit"],
    [busy(429, { "retry-after": "3600" }), 1, "rate limit"],
    [{ status: 429, body: { error: { message: "No", code: "insufficient_quota" } } }, 1, "no credit"],
    [{ status: 404, body: { error: "not found" } }, 1, 'has a model "m"'],
    [{ status: 413, body: "" }, 1, "too large"],
    [{ status: 400, body: { error: "the request exceeds the available context size" } }, 2, "a larger one"],
    [{ status: 400, body: "" }, 1, "accepts images"],
    [{ body: "<html>Welcome</html>" }, 1, "Check the base URL"],
  ])("answering %j is asked %i times, and the fix is named", async (reply, times, fix) => {
    const { baseUrl, requests } = await mockServer([reply]);
    await expect(hello({ baseUrl })).rejects.toThrow(fix);
    expect(requests).toHaveLength(times);
  });

  it("is given up on when it never answers", async () => {
    const { baseUrl } = await mockServer(["never answer"]);
    const onProgress = vi.fn();
    await expect(hello({ baseUrl }, { timeoutMs: 20, onProgress })).rejects.toThrow("did not answer within 0.02 s");
    expect(onProgress).toHaveBeenCalledTimes(2);
  });

  it("is named when it has stopped", async () => {
    const { baseUrl, close } = await mockServer([]);
    await close();
    await expect(hello({ baseUrl })).rejects.toThrow(`${baseUrl} (ECONNREFUSED). Start its server`);
  });
});

it.each(["model.test:11434", "ftp://model.test", "https://me:hunter2@model.test", "https://model.test?key=hunter2"])(
  "refuses the base URL %s without repeating a secret",
  async (baseUrl) => {
    await expect(connect({ name: "openai", model: "m", baseUrl })).rejects.toThrow(/^The base URL must(?!.*hunter2)/);
  },
);

it("asks OpenAI's reasoning models in the form that they accept", async () => {
  vi.stubEnv("OPENAI_API_KEY", KEY);
  const server = await mockServer([chatReply("hi")]);
  const connection = await connect({ name: "openai", model: "gpt-5" });
  const toMock: typeof fetch = (_url, init) => fetch(server.baseUrl, init);
  await ask({ ...connection, fetch: toMock }, { text: "Hello", maxTokens: 5 });
  expect(Object.keys(server.sent(0))).toContain("max_completion_tokens");
  expect(Object.keys(server.sent(0))).not.toContain("temperature");
});

it("prints nothing when the SDK has a warning, here about too many tokens for an old model", async () => {
  const printed = vi.spyOn(console, "info");
  const { baseUrl } = await mockServer([anthropicReply([{ type: "text", text: "hi" }])]);
  await hello({ name: "anthropic", model: "claude-3-haiku-20240307", baseUrl });
  expect(printed).not.toHaveBeenCalled();
});

it("answers a repeated request from the reply cache, but not a new, failed or damaged one", async () => {
  const replyCache = scratchFolder();
  const { baseUrl } = await mockServer([{ status: 400, body: {} }, ...["a", "b", "c"].map((text) => chatReply(text))]);
  const cached = (text: string) => hello({ baseUrl }, { replyCache }, text);
  await expect(cached("one")).rejects.toThrow("400");
  expect([await cached("one"), await cached("one"), await cached("two")]).toEqual(["a", "a", "b"]);
  for (const file of readdirSync(replyCache)) writeFileSync(join(replyCache, file), "{");
  expect(await cached("one")).toBe("c");
});

it("goes through the proxy that the environment names, but not to this machine", async () => {
  const [proxy, own] = [await mockServer([chatReply("proxied")]), await mockServer([chatReply("direct")])];
  for (const name of ["http_proxy", "npm_config_http_proxy"]) vi.stubEnv(name, proxy.origin.replace("//", "//ann:pw@"));
  vi.stubEnv("no_proxy", "other.test");
  expect(await hello({ baseUrl: "http://model.test/v1" })).toBe("proxied");
  expect(await hello({ baseUrl: own.baseUrl })).toBe("direct");
  expect(proxy.requests).toMatchObject([
    { path: "http://model.test/v1/chat/completions", headers: { "proxy-authorization": `Basic ${btoa("ann:pw")}` } },
  ]);
});
