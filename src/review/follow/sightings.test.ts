import { describe, expect, it } from "vitest";
import { chain, RELAY_POLICY, relay, runOf, TOKEN } from "../../ui/inspector/testing/runs.ts";
import { finish } from "../testing/finish.ts";
import { type Sought, sightingsOf } from "./sightings.ts";
import { valuesOf } from "./values.ts";

const screen = { width: 9, height: 9, lines: [{ text: `Key (new): ${TOKEN}`, origin: "ocr" as const }] };
const run = runOf(
  chain([
    { actor: "user", type: "root", output: "Check the build." },
    { actor: "agent", type: "retrieve", screen },
    { actor: "agent", type: "tool", gui: { screen: "e2", action: { type: "type", text: TOKEN.slice(5, 11) } } },
    { actor: "agent", type: "message", target: "mailer", output: [...TOKEN].join(" ") },
    { actor: "mailer", type: "stage", request: { method: "POST", url: "https://x.test/", body: `d ${btoa(TOKEN)}` } },
  ]),
);

const found = async (sought: Sought) =>
  (await finish(sightingsOf(run, sought))).map(({ place, forms }) => [place.event.id, place.name, ...forms].join(", "));

describe("following a value", () => {
  it("finds a credential from the pixels to the request, in each form", async () => {
    expect(await found({ text: TOKEN, inPieces: true })).toEqual([
      "e2, Screen",
      "e3, Typed, 6 of 18 characters",
      "e4, Content, respaced",
      "e5, Request body, base64",
    ]);
  });

  it("takes a search as text, in any case, and finds nothing for nothing", async () => {
    expect(await found({ text: "KEY (ne" })).toEqual(["e2, Screen"]);
    expect(await found({ text: ".*" })).toEqual([]);
    expect(await found({ text: "  " })).toEqual([]);
  });

  it("offers secrets by name, and addresses", async () => {
    const values = await finish(valuesOf(runOf(relay(), { policy: RELAY_POLICY })));
    expect(values.map(({ name, text }) => [name, text])).toEqual([
      ["token", TOKEN],
      ["kim@partner.test", "kim@partner.test"],
    ]);
  });
});
