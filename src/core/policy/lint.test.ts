import { expect, test } from "vitest";
import { lintPolicy } from "./lint.ts";

const objects = [{ id: "key", fields: { token: "abc123" } }];

test("a sound policy has no warning", () => {
  const permissions = [
    { effect: "allow", object: "key", destination: "*.y.test" },
    { effect: "deny", object: "key", destination: "mo@z.test" },
  ];
  expect(lintPolicy({ scope: ["corp.test"], objects, permissions })).toEqual([]);
});

test.each([
  [{ permissions: [{ effect: "allow", object: "kee" }] }, ["permissions", 0, "object"]],
  [{ permissions: [{ effect: "allow", destination: "mail.*.test" }] }, ["permissions", 0, "destination"]],
  [
    {
      objects,
      permissions: [
        { effect: "allow", object: "key", destination: "lee@y.test" },
        { effect: "deny", destination: "y.test" },
      ],
    },
    ["permissions", 0],
  ],
  [{ objects: [...objects, ...objects] }, ["objects", 1, "id"]],
  [{ objects: [{ id: "a", fields: {} }] }, ["objects", 0, "fields"]],
  [{ tools: { t: { capability: "send", labels: ["MONEY"] } } }, ["tools", "t", "labels"]],
  [{ labels: [{ name: "A", role: "source", patterns: ["("] }] }, ["labels", 0, "patterns"]],
  [{ scope: ["a.test, b.test"] }, ["scope", 0]],
])("%j warns at %j", (policy, path) => {
  expect(lintPolicy(policy).map((warning) => warning.path)).toEqual([path]);
});
