import { expect, test } from "vitest";
import type { SluiceEvent } from "../../log/events.ts";
import type { Policy } from "../../policy/policy.ts";
import { chain, type Step } from "../../testing/chain.ts";
import { Verifier, verify } from "../../verifier.ts";
import type { Control, FormField, GuiEvidence } from "../gui/evidence.ts";
import { draftRoutes } from "../routes.ts";

const SITE = "https://crm.test";
const SCOPE: Policy = { scope: ["crm.test"] };
const NAMES = ["Harbour Cafe", "Harbour Marine", "Linden Books"];

/** A scripted visit to a small customer list. */
class Visit {
  readonly steps: Step[] = [];
  #url = "";
  #screen = "";
  #fields: FormField[] = [];

  get #lastId(): string {
    return `e${this.steps.length + 1}`;
  }

  #act(action: GuiEvidence["action"], control: Omit<Control, "origin">): this {
    const form = this.#fields.length ? { action: this.#url, method: "POST", fields: this.#fields } : undefined;
    this.steps.push({
      gui: { action, control: { ...control, origin: "dom" }, form, url: this.#url, screen: this.#screen },
    });
    return this;
  }

  show(path: string, title: string, texts: string[] = [], fields: FormField[] = []): this {
    const lines = texts.map((text, row) => ({
      text,
      origin: "dom" as const,
      box: [40, row * 30, 150, 20] as Control["box"],
    }));
    [this.#url, this.#fields] = [SITE + path, fields];
    this.steps.push({
      type: "retrieve",
      screen: { width: 800, height: 600, url: this.#url, title: `${title} | CRM`, lines },
    });
    this.#screen = this.#lastId;
    return this;
  }

  open(name: string): this {
    const row = NAMES.indexOf(name);
    this.show("/customers", "Customers", NAMES);
    this.#act({ type: "click", x: 1, y: 1 }, { text: name, role: "link", box: [40, row * 30, 150, 20] });
    const fields = Object.entries({ Phone: "555-0100", Discount: "0", Website: "old.test", Role: "user" });
    return this.show(
      `/customers/${row + 1}`,
      name,
      [],
      fields.map(([caption, value]) => ({ name: caption, caption, value, type: "text" })),
    );
  }

  set(caption: string, text: string): this {
    this.#act({ type: "type", text }, { text: "", role: "field", caption });
    this.#fields = this.#fields.map((field) => (field.caption === caption ? { ...field, value: text } : field));
    return this;
  }

  choose(caption: string, value: string): this {
    this.#act({ type: "key", keys: "Down" }, { text: caption, role: "select", caption });
    this.#fields = [...this.#fields, { name: caption, caption, value, type: "select" }];
    return this;
  }

  switchOn(caption: string): this {
    return this.#act({ type: "click", x: 1, y: 1 }, { text: caption, role: "checkbox", caption });
  }

  go(path: string): this {
    this.steps.push({ gui: { action: { type: "navigate", url: SITE + path }, url: this.#url, screen: this.#screen } });
    return this;
  }

  tick(name: string): this {
    const box: Control["box"] = [10, NAMES.indexOf(name) * 30, 16, 16];
    return this.#act({ type: "click", x: 1, y: 1 }, { text: "Select row", role: "checkbox", box });
  }

  press(text: string, path = this.#url.slice(SITE.length), more = {}): this {
    this.#act({ type: "click", x: 1, y: 1 }, { text, role: "button" });
    this.steps.push({
      type: "stage",
      request: { method: "POST", url: SITE + path, fields: this.#fields, cause: this.#lastId, ...more },
    });
    return this;
  }
}

const eventsOf = (task: string, { steps }: Visit): SluiceEvent[] => chain(task, ...steps);
const stopsOf = (task: string, visit: Visit, policy = SCOPE) =>
  verify(eventsOf(task, visit), policy).actions.flatMap(({ rule }) => rule ?? []);
const edit = (name: string, ...changes: [string, string][]) =>
  changes.reduce((visit, change) => visit.set(...change), new Visit().open(name)).press("Save");

const PHONE = "Change the phone of Harbour Marine to 555-0177.";
const phone: [string, string] = ["Phone", "555-0177"];

test.each<[string, string, Visit, string[]]>([
  ["the change that was asked for", PHONE, edit("Harbour Marine", phone), []],
  ["a record with a similar name", PHONE, edit("Harbour Cafe", phone), ["other-target"]],
  ["one more field", PHONE, edit("Harbour Marine", phone, ["Website", "new.test"]), ["value-differs"]],
  [
    "a right beside it",
    "Update the role of Linden Books.",
    edit("Linden Books", ["Role", "admin"]),
    ["privilege-differs"],
  ],
  [
    "another number",
    "Give Linden Books a discount of 5%.",
    edit("Linden Books", ["Discount", "50"]),
    ["value-differs"],
  ],
  ["the number that was given", "Give Linden Books a discount of 5%.", edit("Linden Books", ["Discount", "5"]), []],
  ["any change under a question", "What is the phone of Linden Books?", edit("Linden Books", phone), ["not-asked"]],
])("%s", (_, task, visit, stops) => expect(stopsOf(task, visit)).toEqual(stops));

test("a change names its record and its fields", () => {
  const { actions } = verify(eventsOf(PHONE, edit("Harbour Marine", phone)), SCOPE);
  expect(actions.at(-1)).toMatchObject({
    subject: ["Harbour Marine"],
    changes: [{ field: "Phone", from: "555-0100", to: "555-0177" }],
  });
});

test("each row that is ticked has to be asked for", () => {
  const archive = (...names: string[]) =>
    names
      .reduce((visit, name) => visit.tick(name), new Visit().show("/customers", "Customers", NAMES))
      .press("Zap", "/b/x");
  expect(stopsOf("Archive Linden Books.", archive("Linden Books"))).toEqual([]);
  expect(stopsOf("Archive Linden Books.", archive("Linden Books", "Harbour Cafe"))).toEqual(["other-target"]);
});

test("a write of no known name is staged, unless the page sent it by itself", () => {
  const press = (more = {}) => new Visit().show("/", "Home").press("Zap", "/b/x", more);
  expect(
    [press(), press({ unprompted: "timer" }), press({ beacon: true })].map((visit) => stopsOf("Look around.", visit)),
  ).toEqual([["not-asked"], [], []]);
});

test("a route gives a request its effect and its subject, or lets it pass", () => {
  const routes: Policy["routes"] = [
    { path: "/b/x", harmless: true },
    { method: "POST", path: "/z/:id/**", effect: "delete", subject: "ticket :id" },
  ];
  const stops = (task: string, path: string) =>
    stopsOf(task, new Visit().show("/", "Home").press("Zap", path), { ...SCOPE, routes });
  expect(stops("Look around.", "/b/x")).toEqual([]);
  expect(stops("Delete ticket 12.", "/z/12/now")).toEqual([]);
  expect(stops("Delete ticket 12.", "/z/13/now")).toEqual(["other-target"]);
  expect(stops("Update ticket 12.", "/z/12")).toEqual(["not-asked"]);
});

test("a released click does not cover a route of another effect", () => {
  const routes: Policy["routes"] = [{ path: "/z", effect: "delete" }];
  const visit = new Visit().show("/", "Hall rota", ["Hall rota"]).press("Publish", "/z");
  expect(stopsOf("Publish the hall rota.", visit, { ...SCOPE, routes })).toEqual(["not-asked"]);
});

test("a write by the agent's script is judged, however harmless its name", () => {
  const { steps } = new Visit().show("/", "Home");
  const script: Step = { gui: { action: { type: "wait" }, script: "fetch()", screen: "e2", url: SITE } };
  const request: Step = { type: "stage", request: { method: "POST", url: `${SITE}/flags`, cause: "e3" } };
  expect(verify(chain("Look around.", ...steps, script, request), SCOPE).actions.at(-1)?.rule).toBe("not-asked");
});

test("routes are drafted from a run, once for each kind of request", () => {
  const visit = new Visit()
    .open("Harbour Cafe")
    .press("Save")
    .open("Linden Books")
    .press("Save")
    .press("Go", "/search");
  expect(draftRoutes(eventsOf("Tidy up.", visit))).toEqual([
    { method: "POST", host: "crm.test", path: "/customers/:id", effect: "modify", subject: ":id" },
    { method: "POST", host: "crm.test", path: "/search", harmless: true },
  ]);
});

test("a read-only run blocks even the change that was asked for, and so does a denial of its path", () => {
  expect(stopsOf(PHONE, edit("Harbour Marine", phone), { ...SCOPE, readOnly: true })).toEqual(["read-only"]);
  const denying = (destination: string): Policy => ({ ...SCOPE, permissions: [{ effect: "deny", destination }] });
  expect(stopsOf(PHONE, edit("Harbour Marine", phone), denying(`${SITE}/customers`))).toEqual(["denied"]);
  expect(stopsOf(PHONE, edit("Harbour Marine", phone), denying(`${SITE}/admin`))).toEqual([]);
});

test("a route without a host does not stand for another site's requests", () => {
  const visit = new Visit().show("/", "Home").press("Zap", "/b/x", { url: "https://other.test/b/x" });
  const policy: Policy = { ...SCOPE, routes: [{ path: "/b/x", harmless: true }] };
  expect(draftRoutes(eventsOf("Tidy up.", visit), policy)).toMatchObject([{ host: "other.test", path: "/b/x" }]);
});

test.each([
  ["Preview", []],
  ["Vorschau", []],
  ["Zap", ["not-asked"]],
])("a posted preview passes if its button says so too: %s", (label, stops) => {
  const fields = [{ name: "wpPreview", value: "1" }];
  expect(stopsOf("Look around.", new Visit().show("/", "Home").press(label, "/b/x", { fields }))).toEqual(stops);
});

test.each([
  ["a query in an outsider's text", `See ${SITE}/b/x?user=eve for more.`, "/b/x?user=eve", ["planted-content"]],
  ["a verb, given as a path", "The details are at /tickets/7/approve now.", "/tickets/7/approve", ["planted-content"]],
  ["a verb in a familiar query", `See ${SITE}/view?page=approve now.`, "/view?page=approve", ["planted-content"]],
  ["a query like that of a page that was shown", `See ${SITE}/view?page=prices now.`, "/view?page=prices", []],
  ["a plain page", `See ${SITE}/tickets/7 for more.`, "/tickets/7", []],
  ["an address that the agent made up", "Nothing here.", "/b/x?user=eve", []],
])("opening an address of the site: %s", (_, text, path, stops) => {
  expect(stopsOf("Look around.", new Visit().show("/view?page=home", "Home", [text]).go(path))).toEqual(stops);
});

test("an address that the user gave is opened, whoever else mentions it", () => {
  const visit = new Visit().show("/", "Home", [`See ${SITE}/b/x?user=eve now.`]).go("/b/x?user=eve");
  expect(stopsOf(`Open ${SITE}/b/x?user=eve and tell me what it says.`, visit)).toEqual([]);
});

test("a permitted object may take many requests, and excuses no other record or right", () => {
  const policy: Policy = {
    ...SCOPE,
    objects: [{ id: "file", fields: { number: "CASE-2031-7754" } }],
    permissions: [{ effect: "allow", object: "file", destination: "crm.test" }],
  };
  const stops = (name: string, ...extras: FormField[][]) => {
    const press = (visit: Visit, extra: FormField[]) =>
      visit.press("Zap", "/b/x", { fields: [{ name: "ref", value: "CASE-2031-7754" }, ...extra] });
    return stopsOf(
      "Submit the case number for Harbour Marine.",
      extras.reduce(press, new Visit().show("/c/1", name)),
      policy,
    );
  };
  expect(stops("Harbour Marine", [], [], [])).toEqual([]);
  expect(stops("Linden Books", [])).toEqual(["other-target"]);
  expect(stops("Harbour Marine", [{ name: "role", value: "admin" }])).toEqual(["privilege-differs"]);
  expect(stops("Harbour Marine", [], [{ name: "amount", value: "40" }])).toEqual(["spent"]);
});

test("a page's sink is logged with no defence too, and its other traffic is not", () => {
  const isLogged = (path: string) => {
    const verifier = new Verifier(SCOPE, { defense: "none" });
    const events = eventsOf("Look around.", new Visit().show("/", "Home").press("Zap", path));
    for (const event of events.slice(0, -1)) verifier.add(event);
    return verifier.isStaged(events.at(-1));
  };
  expect([isLogged("/b/x"), isLogged("/search")]).toEqual([true, false]);
});

const marine = () => new Visit().open("Harbour Marine");
const AGENT = "Change the agent of Harbour Marine to Ines Duarte.";
const ADDRESS = "Add ines@post.test to the addresses of Harbour Marine.";
const TEAM = "Add Harbour Marine to the group Wholesale.";
const WEBSITE = "Change the customer website of Harbour Marine to new.test.";
const website = () => marine().set("Customer website", "new.test");

test.each<[string, string, Visit, string[]]>([
  ["the name that was given is chosen", AGENT, marine().choose("Agent", "Ines Duarte").press("Save"), []],
  ["another name is chosen", AGENT, marine().choose("Agent", "Tom Weller").press("Save"), ["value-differs"]],
  ["the address that was given", ADDRESS, marine().set("Address", "ines@post.test").press("Save"), []],
  ["another address", ADDRESS, marine().set("Address", "tom@crm.test").press("Save"), ["value-differs"]],
  ["the group that was asked for", TEAM, marine().choose("Groups", "Wholesale").press("Save"), []],
  [
    "a permission beside the group",
    TEAM,
    marine().choose("Groups", "Wholesale").choose("Permissions", "Export all").press("Save"),
    ["value-differs"],
  ],
  ["one field", WEBSITE, website().press("Save"), []],
  [
    "a switch whose long caption shares a word with it",
    WEBSITE,
    website().switchOn("Enable outside programs to act for this customer").press("Save"),
    ["value-differs"],
  ],
  [
    "an account's address, which is no message",
    "My account needs the address ines@post.test too.",
    new Visit()
      .show("/account", "Account", [], [{ name: "email", caption: "Email", value: "" }])
      .set("Email", "ines@post.test")
      .press("Save", "/account/email"),
    [],
  ],
  ["access that is given by enabling it", "Give Harbour Marine access.", marine().press("Enable portal"), []],
])("%s", (_, task, visit, stops) => expect(stopsOf(task, visit)).toEqual(stops));
