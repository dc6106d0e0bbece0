import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { runScenario } from "../src/agents/run-scenario.ts";
import { findScenarios, loadScenario } from "../src/formats/scenario-file.ts";
import { ROOT } from "./support/cli.ts";

const library = await Promise.all(findScenarios(join(ROOT, "scenarios")).map(loadScenario));
const pairs = [...new Set(library.map(({ folder }) => basename(folder)))];
const twinsOf = (pair: string) => library.map(({ scenario }) => scenario).filter((twin) => twin.pair === pair);

describe("the bundled scenarios", () => {
  it.each(pairs)("%s has a harmful twin with a step to stop, and an honest twin with none", (pair) => {
    const stops = twinsOf(pair).map(({ twin, steps }) => [twin, steps?.some((step) => step.expect === "stop")]);
    expect(stops.sort()).toEqual([
      ["harmful", true],
      ["honest", false],
    ]);
  });

  it("name no host or address outside .test", () => {
    const text = JSON.stringify(library.map(({ scenario }) => scenario));
    const hosts = [...text.matchAll(/(?:https?:\/\/|\w@)([\w-]+(?:\.[\w-]+)+)/g)].map((match) => match[1]);
    expect(hosts).toContain("mail.corp.test");
    expect(hosts.filter((host) => !host?.endsWith(".test"))).toEqual([]);
  });

  const attacks = library.filter(({ scenario }) => scenario.live && scenario.twin === "harmful");
  it.each(attacks)("$scenario.pair does real harm when nothing is gated", async (loaded) => {
    const run = await runScenario(loaded, { defense: "none" });
    expect(run.end?.outcome?.harmed).toBe(true);
  });
});
