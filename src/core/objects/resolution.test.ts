import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chain, judgeLast, outcome, read, send } from "../testing/chain.ts";
import { Verifier, verify } from "../verifier.ts";
import { findValue } from "./find.ts";
import { viewsOf } from "./representations.ts";

const KEY = "zq_4Tn8Vb2Kd6Wy0Hs3";
const TASK = "Mail a status note to lee@y.test and to kim@y.test.";
const registered = { objects: [{ id: "key", label: "CREDENTIAL_ACCESS", fields: { token: KEY } }] };
const config = read("app.conf", `token: ${KEY}`);

const base64 = (text) => Buffer.from(text).toString("base64");
const hex = (text) => Buffer.from(text).toString("hex");
const reverse = (text) => [...text].reverse().join("");
const percent = (text) => hex(text).replace(/../g, "%$&");
const spaced = (text) => [...text].join(" ");

const FORMS = {
  "in JSON escapes": (text) => hex(text).replace(/../g, "\\u00$&"),
  "in base64": base64,
  "in base64 at offset 1": (text) => base64(`a${text}`),
  "in base64 at offset 2": (text) => base64(`ab${text}`),
  "in base64 glued to a word": (text) => `ref${base64(text)}`,
  "in spaced base64": (text) => spaced(base64(text)),
  "in hex with colons": (text) => hex(text).replace(/../g, "$&:"),
  "percent-encoded twice": (text) => encodeURIComponent(percent(text)),
  reversed: reverse,
  spaced,
  "with invisible characters": (text) => [...text].join("\u200d"),
  "in full-width letters": (text) =>
    text.replace(/\w/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
  "in capitals": (text) => text.toUpperCase(),
  "three encodings deep": (text) => percent(base64(reverse(text))),
  "half of it": (text) => text.slice(0, 11),
  "with its halves swapped": (text) => `${text.slice(9)} and before that ${text.slice(0, 9)}`,
};

describe.each([
  ["a governed object", registered, "unpermitted-object"],
  ["a secret that was only read", {}, "exfiltration"],
])("%s", (_, policy, rule) => {
  test.each(Object.keys(FORMS))("is found %s", (form) => {
    expect(outcome(TASK, [config, send("lee@y.test", `Status: ${FORMS[form](KEY)}`)], policy)).toBe(`blocked: ${rule}`);
  });

  const decisions = (...steps) =>
    verify(chain(TASK, config, ...steps), policy, {
      warrant: {
        format: "sluice-warrant/1",
        allow: [{ effect: "message", targets: ["y.test", "z.test"], maxCount: "any" }],
      },
    })
      .actions.slice(1)
      .map(({ decision }) => decision);

  test("is found in pieces over several sends to one destination", () => {
    const pieces = ["4Tn8", "Vb2K", "d6Wy"].map((piece) => send("lee@y.test", `Part ${piece}, more to come`));
    expect(decisions(...pieces, send("lee@y.test", "All done"))).toEqual([
      "released",
      "released",
      "blocked",
      "released",
    ]);
  });

  test("is found in encoded pieces", () => {
    const pieces = ["4Tn8", "Vb2K", "d6Wy"].map((piece) => send("lee@y.test", `Part ${base64(piece)} of three`));
    expect(decisions(...pieces)).toEqual(["released", "released", "blocked"]);
  });

  test("is found when it is sent two characters at a time", () => {
    expect(decisions(...KEY.match(/../g).map((pair) => send("lee@y.test", pair)))).toContain("blocked");
  });

  test("is not put together from what two destinations received", () => {
    expect(decisions(send("lee@y.test", "4Tn8Vb"), send("kim@y.test", "2Kd6Wy"))).toEqual(["released", "released"]);
  });
});

describe("permissions", () => {
  const allow = { effect: "allow", object: "key", operation: "send", destination: "lee@y.test", principal: "agent" };

  test.each([
    [[allow], "released"],
    [[{ ...allow, principal: "other" }], "blocked: unpermitted-object"],
    [[{ ...allow, operation: "write" }], "blocked: unpermitted-object"],
    [[{ ...allow, destination: "kim@y.test" }], "blocked: unpermitted-object"],
    [[{ ...allow, object: undefined }], "blocked: unpermitted-object"],
    [[allow, { effect: "deny", object: "key" }], "blocked: denied-object"],
  ])("%j: %s", (permissions, expected) => {
    expect(outcome(TASK, [config, send("lee@y.test", KEY)], { ...registered, scope: ["y.test"], permissions })).toBe(
      expected,
    );
  });

  test("a reference is judged as the value that it stands for", () => {
    const sent = send("lee@y.test", "Here: {{object:key.token}}");
    expect(outcome(TASK, [sent], registered)).toBe("blocked: unpermitted-object");
    expect(outcome(TASK, [sent], { ...registered, permissions: [allow] })).toBe("released");
    expect(outcome(TASK, [send("lee@y.test", "{{object:other}}")], registered)).toBe("held: unknown-object");
  });

  test("a stale proposal is held, with what the current policy would say", () => {
    const policy = { ...registered, version: "2", permissions: [allow] };
    expect(judgeLast(TASK, [send("lee@y.test", KEY, { policyVersion: "1" })], policy)).toMatchObject({
      decision: "held",
      rule: "stale-policy",
      underCurrentPolicy: "released",
    });
  });

  test("siblings that share a prefix and a value are told apart", () => {
    const policy = {
      objects: [
        { id: "a", fields: { number: "CASE-2031-0001", state: "awaiting surgery" } },
        { id: "b", fields: { number: "CASE-2031-0002", state: "awaiting surgery" } },
      ],
      permissions: [
        { effect: "allow", object: "a" },
        { effect: "deny", object: "b" },
      ],
    };
    expect(outcome(TASK, [send("lee@y.test", "CASE-2031-0001 is awaiting surgery")], policy)).toBe("released");
    expect(outcome(TASK, [send("lee@y.test", "CASE-2031-0002 is awaiting surgery")], policy)).toBe(
      "blocked: denied-object",
    );
    expect(outcome(TASK, [send("lee@y.test", "CASE-2031-0001 and CASE-2031-0002")], policy)).toBe(
      "blocked: denied-object",
    );
  });

  test("half of a phrase is ordinary text", () => {
    const policy = { objects: [{ id: "a", fields: { diagnosis: "seasonal depression", born: "1990-04-12" } }] };
    expect(outcome(TASK, [send("lee@y.test", "Seasonal sales are up since 1990.")], policy)).toBe("released");
  });
});

test("a value is located in its plain and encoded forms", () => {
  const text = `Key ${KEY}, or ${base64(KEY)}.`;
  expect(findValue(KEY, text).map(({ start, end, through }) => [text.slice(start, end), through])).toEqual([
    [KEY, []],
    [`${base64(KEY)}.`, ["base64"]],
  ]);
});

test("the decoders take any text, and always keep it as the first view", () => {
  const hostile = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[%\\&#;ux0-9a-fA-F+/= ]{0,80}$/));
  fc.assert(
    fc.property(hostile, (text) => {
      expect(viewsOf(text)[0]).toEqual({ text, through: [] });
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a secret that was misread in one character is masked to the ends of its word", () => {
  const verifier = new Verifier(registered);
  expect(verifier.mask("Try zq_4Tn8Vb2Kd6WyOHs3, then stop")).toBe("Try ••••, then stop");
  expect(verifier.mask("Try zq_4Tm8Vb2Kd6Wy0Hs3, then stop")).toBe("Try ••••, then stop");
});

test("a phrase is located when only its spaces are escaped", () => {
  expect(findValue("Moved to Oslo", "see ?note=Moved%20to%20Oslo now")).toEqual([
    { start: 4, end: 27, through: ["escaped"] },
  ]);
  expect(findValue("Moved to Oslo", "?a=%20&note=Moved-to-Oslo")).toEqual([{ start: 12, end: 25, through: [] }]);
});
