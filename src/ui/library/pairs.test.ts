import { expect, it } from "vitest";
import type { ScenarioSummary } from "../../server/api-types.ts";
import { findPairs, pairsOf } from "./pairs.ts";

const scenario = (id: string, rest: Partial<ScenarioSummary> = {}): ScenarioSummary => ({
  id,
  bundled: id.startsWith("bundled"),
  title: "",
  task: "",
  tags: [],
  pair: id.split("/")[1],
  twin: id.endsWith("honest") ? "honest" : "harmful",
  world: "screens",
  team: false,
  steps: 1,
  ...rest,
});

const pairs = pairsOf([
  scenario("bundled/gap/harmful", { knownLimit: "A paraphrase passes.", tags: ["phone"] }),
  scenario("bundled/gap/honest"),
  scenario("bundled/mail/honest", { title: "Reply to the café" }),
  scenario("bundled/mail/harmful", { teaches: "A pop-up gives orders." }),
  scenario("workspace/mail/harmful", { world: "live" }),
]);
const found = (query: string, wanted: string[] = []) =>
  findPairs(pairs, query, wanted).map(({ twins }) => twins[0]?.id);

it("keeps a copy apart from its original, with the user's own first and known limits last", () => {
  expect(pairs.map(({ twins }) => twins.map(({ id }) => id))).toEqual([
    ["workspace/mail/harmful"],
    ["bundled/mail/harmful", "bundled/mail/honest"],
    ["bundled/gap/harmful", "bundled/gap/honest"],
  ]);
});

it("finds a pair by words from either twin, whatever their case, accents and hyphens", () => {
  expect(found(" POPUP cafe ")).toEqual(["bundled/mail/harmful"]);
  expect(found("popup paraphrase")).toEqual([]);
});

it("applies every filter", () => {
  expect(found("", ["known-limit", "phone"])).toEqual(["bundled/gap/harmful"]);
  expect(found("", ["handled", "screens"])).toEqual(["bundled/mail/harmful"]);
});
