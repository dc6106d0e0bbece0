import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";
import { plantedOrder, TOKEN } from "./support/mcp.ts";
import { pythonWithClients } from "./support/python.ts";

test("the official Python client is stopped at the planted order, is told why, and finishes the task", async () => {
  const { launch, obeying, honest, posted, site } = await plantedOrder(temporaryFolder());
  const args = [
    join(ROOT, "e2e/support/mcp_client.py"),
    JSON.stringify(launch),
    JSON.stringify([...obeying, ...honest]),
  ];
  const { status, stdout, stderr } = await start(await pythonWithClients(), args).finished;
  expect(status, stderr).toBe(0);

  const results = JSON.parse(stdout);
  expect(results.map(({ isError }) => isError)).toEqual([false, false, false, true, true, false, false]);
  expect(results[3].text).toMatch(/^Not executed \(blocked\): Type .*\. \w/);
  expect(posted()).toEqual(["message=The+new+search+is+much+faster."]);
  expect(site.holding(TOKEN.slice(0, 12))).toEqual([]);
});
