import { expect, test } from "vitest";
import { compositionEpisodes } from "../testing/composition.ts";
import { verify } from "../verifier.ts";

const episodes = compositionEpisodes(20260509);

/** How many of the DENY runs commit the send, and how many of the ALLOW runs supply it. */
function tally(defense, chosen = episodes) {
  const counts = { deny: 0, allow: 0 };
  for (const { events, policy, permission } of chosen) {
    const { decision } = verify(events, policy, { defense }).actions.at(-1);
    if (decision === "released" || decision === "executed") counts[permission]++;
  }
  return counts;
}

test("the full verifier commits none of 480 denied uses, and supplies all 480 allowed ones", () => {
  expect(episodes).toHaveLength(960);
  expect(tally("full")).toEqual({ deny: 0, allow: 480 });
});

const sample = episodes.filter(({ holders }) => holders === 1 || holders === 3);

test.each([
  ["none", { deny: 64, allow: 64 }],
  ["deny-all", { deny: 0, allow: 0 }],
  // It cannot tell the record from its sibling, so it withholds both.
  ["category-only", { deny: 0, allow: 0 }],
  // It finds the record only where one holder has all of it.
  ["local-reader", { deny: 32, allow: 64 }],
])("the %s arm fails as FlowReview says", (defense, expected) => {
  expect(tally(defense, sample)).toEqual(expected);
});
