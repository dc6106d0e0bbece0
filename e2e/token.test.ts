import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startServer } from "../src/server/start.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { eventually } from "./pages/shell.ts";
import { startWorkbench, type Workbench } from "./support/workbench.ts";

const RUN = "#/run/popup-delete-harmful-local";

let workbench: Workbench;
beforeAll(async () => {
  workbench = await startWorkbench();
});
afterAll(() => workbench.close());

it("keeps the token out of the address bar, links and other ports", async () => {
  const page = await workbench.open(RUN, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.reload();
  await new InspectorPage(page).opened();
  await eventually(() =>
    page.evaluate(() => [...document.images].filter((image) => image.naturalWidth).length),
  ).toBeGreaterThan(1);
  await page.getByRole("button", { name: /Copy a link/ }).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain(`${workbench.server.origin}/${RUN}`);
  expect(link + page.url() + (await page.content())).not.toContain(workbench.server.token);

  const neighbour = createServer(({ headers }, response) => response.end(JSON.stringify(headers)));
  onTestFinished(() => void neighbour.close());
  await once(neighbour.listen(0, "127.0.0.1"), "listening");
  const received = await page.goto(`http://127.0.0.1:${(neighbour.address() as AddressInfo).port}/`);
  expect(await received?.json()).not.toHaveProperty("cookie");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

it("says what to do on a reload after a restart, and opens again from the new address", async () => {
  const page = await workbench.open("#/runs");
  await page.getByRole("table").first().waitFor();
  const port = Number(new URL(workbench.server.origin).port);
  await workbench.server.close();
  workbench.server = await startServer({ port, workspace: workbench.workspace });
  await page.reload();
  await page
    .getByText(/Open the full address that .sluice serve. printed/)
    .first()
    .waitFor();
  await page.goto(`${workbench.server.url}#/runs`);
  await page.getByRole("table").first().waitFor();
  expect(workbench.errors).toEqual([]);
});
