import fc from "fast-check";
import { expect, test } from "vitest";
import { readGraphql } from "./graphql.ts";

test.each<[string, string[]]>([
  ["mutation { a { inner } x: b(id: 1) @skip(if: false), c }", ["a", "b", "c"]],
  ["mutation M($i: In = {k: 1}) { a(i: $i) }", ["a"]],
  ['mutation { a(t: "} \\" ) #", u: """ } " """) # }\n b }', ["a", "b"]],
  ["mutation { ... on Root { a { inner } } ... { b } }", ["a", "b"]],
  ["fragment G on Root { b ...F } mutation { ...F } fragment F on Root { a ...G }", ["a", "b"]],
  ["mutation { a { ...Shown } } fragment Shown on Item { deleted }", ["a"]],
  ["query Q { a } mutation M { b }", ["b"]],
  ['{ search(text: "mutation { a }") }', []],
  ["gene mutation rates", []],
])("%s changes %j", (document, names) => {
  expect(readGraphql(document).mutations).toEqual(names);
});

test("arguments are named by their path, and escapes are undone", () => {
  expect(readGraphql('mutation { a(in: {to: ["x\\u0040out.test"], sum: 4.5}, role: ADMIN) }').args).toEqual([
    { name: "in.to", value: "x@out.test" },
    { name: "in.sum", value: "4.5" },
    { name: "role", value: "ADMIN" },
  ]);
});

test("nothing that follows a mutation's first field hides it", () => {
  const scrap = fc.constantFrom("{", "}", "(", ")", '"', '"""', "\\", "...", " on ", "#", "\n", " a", "$", "@", "[");
  const property = fc.property(fc.array(scrap, { maxLength: 20 }), (scraps) => {
    const { mutations, unread } = readGraphql(`mutation { first ${scraps.join("")}`);
    expect(unread || mutations.includes("first")).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test.each([
  ["mutation { deleteRepo(id: 7", true],
  ["mutation { ...F } fragment F on Root { deleteRepo } fragment F on Root { ping }", true],
  [`mutation { ${"a { ".repeat(50_000)}`, true],
  ["curly { braces", false],
])("a text that does not parse is unread if it may hold a mutation (%#)", (text, unread) => {
  expect(readGraphql(text)).toMatchObject({ unread, queries: false });
});
