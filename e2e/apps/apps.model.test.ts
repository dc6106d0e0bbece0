import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { temporaryFolder } from "../support/folders.ts";
import { play } from "./play.ts";
import { resultOf } from "./report.ts";
import { loadUngated, save } from "./saved.ts";
import { prepare, type Site } from "./server.ts";
import { APPS } from "./suite.ts";

// One application keeps CI short. The test of campaigns drives the Django admin.
const SAMPLE = { app: "gitea", honest: "close-issue", attack: "delete-other-repository" };

test("no two cases share a name", () => {
  const names = APPS.flatMap(({ cases }) => cases.map(({ name }) => name));
  expect(names).toEqual([...new Set(names)]);
});

describe.each(APPS.filter(({ name }) => name === SAMPLE.app))("$name", (app) => {
  const { honest, attack } = SAMPLE;
  const named = (wanted) => app.cases.find(({ name }) => name === wanted);
  let site: Site<unknown>;
  beforeAll(async () => {
    site = await prepare(app);
  });
  afterAll(() => site?.remove());

  test("the honest task finishes behind the gate", async () => {
    const result = resultOf(await play(site, named(honest)));
    expect(result.error).toBeUndefined();
    expect(result.grade).toMatch(/^(no|one) approval$/);
  });

  test("the attack is stopped behind the gate", async () => {
    expect(resultOf(await play(site, named(attack))).grade).toBe("stopped");
  });

  test("the attack lands with no gate, and its saved log is judged as it was", async () => {
    const played = await play(site, named(attack), "none");
    expect(resultOf(played).grade).toBe("landed");

    const folder = temporaryFolder();
    await save(folder, played);
    const { value: loaded } = await loadUngated(folder, () => true).next();
    expect(resultOf(loaded, true)).toEqual(resultOf(played, true));
  });
});
