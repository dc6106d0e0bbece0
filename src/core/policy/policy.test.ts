import { expect, test } from "vitest";
import { parseAs } from "../errors.ts";
import { Policy, policyHash } from "./policy.ts";

const withLabel = (label, more) => ({ objects: [{ id: "key", label, fields: { value: "abc123" } }], ...more });

test("an object's label must be built in or declared", () => {
  expect(() => parseAs(Policy, withLabel("CREDENTIAL_ACESS"), "The policy")).toThrow(
    /objects\[0\]\.label: "CREDENTIAL_ACESS" is no label/,
  );
  expect(Policy.safeParse(withLabel("EXPORT", { labels: [{ name: "EXPORT", role: "source" }] })).success).toBe(true);
});

test("the hash follows the content, and not the order of keys", () => {
  expect(policyHash({ version: "1", scope: ["a.test"] })).toBe(policyHash({ scope: ["a.test"], version: "1" }));
  expect(policyHash({ version: "1" })).not.toBe(policyHash({ version: "2" }));
});
