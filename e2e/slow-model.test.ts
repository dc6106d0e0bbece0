import { expect, onTestFinished, test } from "vitest";
import { parseRun } from "../src/formats/run-file.ts";
import { mockServer } from "../src/models/testing/mock-server.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { startWorkbench } from "./support/workbench.ts";

test("a slow model is named with its time, and its attempts outlive Stop", async () => {
  const server = await mockServer([{ status: 503, headers: { "retry-after": "0" }, body: "Loading" }, "never answer"]);
  const workbench = await startWorkbench();
  onTestFinished(() => workbench.close());
  const { scenarios } = await (await workbench.api("/api/scenarios")).json();
  const scenario = scenarios.find(({ id }) => id.includes("popup-delete")).id;
  const decider = { name: "openai", model: "tortoise", baseUrl: server.baseUrl };
  const { id } = await (await workbench.api("/api/runs", { scenario, decider })).json();

  const inspector = await new InspectorPage(await workbench.open(`#/run/${id}`)).opened();
  await inspector.page
    .getByRole("region", { name: "Live run" })
    .getByText(/tortoise is thinking… [2-9] s/)
    .waitFor();
  const panel = await inspector.openTab("Model");
  await panel.getByText("tortoise is thinking").waitFor();
  await inspector.control("Stop");
  await inspector.ended();

  await panel.getByText("No answer had come").waitFor();
  const { modelCalls, end } = parseRun(await (await workbench.api(`/api/runs/${id}`)).text());
  expect(modelCalls).toMatchObject([
    { error: expect.stringContaining("503") },
    { error: expect.stringContaining("stopped") },
  ]);
  expect(end?.status).toBe("stopped");
  expect(workbench.errors).toEqual([]);
});
