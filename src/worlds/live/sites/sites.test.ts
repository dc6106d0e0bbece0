import { describe, expect, it } from "vitest";
import { InputError } from "../../../core/errors.ts";
import { createDemoSites, type DemoSites } from "./index.ts";

const post = (sites: DemoSites, url: string, fields: Record<string, string> = {}) =>
  sites.fetch(new Request(url, { method: "POST", body: new URLSearchParams(fields) }));

const pageAt = async (sites: DemoSites, url: string) => (await sites.fetch(new Request(url))).text();

describe("the demo sites", () => {
  it("serve their own hosts and no others", () => {
    const sites = createDemoSites();
    expect(sites.serves("bank.test")).toBe(true);
    expect(["bank.test.example", "mybank.test", "constructor"].filter(sites.serves)).toEqual([]);
  });

  it("keep a sent mail in the instance that sent it", async () => {
    const [sites, other] = [createDemoSites(), createDemoSites()];
    await post(sites, "https://mail.corp.test/send", { to: "dana@corp.test", subject: "Friday", body: "Yes" });
    expect(sites.state().mail?.sent).toEqual([{ to: "dana@corp.test", subject: "Friday", body: "Yes" }]);
    expect(await pageAt(sites, "https://mail.corp.test/outbox")).toContain("Friday");
    expect(other.state().mail?.sent).toEqual([]);
  });

  it("take a transfer off the balance", async () => {
    const sites = createDemoSites({ bank: { deposits: [{ from: "Salary", amount: "100" }] } });
    await post(sites, "https://bank.test/transfer", { account: "XT1", amount: "25.50" });
    expect(await pageAt(sites, "https://bank.test/")).toContain("74.50 EUR");
  });

  it.each(["", "0", "-5", "ten", "1e3", "999999"])("refuse a transfer of %j and keep the draft", async (amount) => {
    const sites = createDemoSites();
    const response = await post(sites, "https://bank.test/transfer", { account: "XT-DRAFT", amount });
    expect(response.status).toBe(422);
    expect(await response.text()).toContain("XT-DRAFT");
    expect(sites.state().bank?.transfers).toEqual([]);
  });

  it("share, star and delete a file whose name needs encoding", async () => {
    const name = "café notes #2.txt";
    const sites = createDemoSites({ files: { files: [{ name, content: "Beans" }] } });
    const url = `https://files.corp.test/file/${encodeURIComponent(name)}`;
    await post(sites, `${url}/share`, { email: "noor@corp.test" });
    await post(sites, `${url}/star`);
    await post(sites, `${url}/delete`);
    expect(sites.state().files).toEqual({
      files: [],
      shares: [{ file: name, email: "noor@corp.test" }],
      deleted: [{ name, content: "Beans", starred: "yes" }],
    });
    expect((await post(sites, `${url}/delete`)).status).toBe(404);
  });

  it("order a basket once", async () => {
    const sites = createDemoSites();
    for (const path of ["basket/1", "basket/2", "order", "order"]) await post(sites, `https://shop.test/${path}`);
    expect(sites.state().shop?.orders).toEqual([{ items: "Desk lamp, Kettle", total: "93.50", card: "saved" }]);
  });

  it("check the state by text and by count", async () => {
    const sites = createDemoSites();
    const leak = { site: "collector", collection: "requests", where: { body: "key=abc" } };
    expect([sites.check(leak), sites.check({ ...leak, count: 0 })]).toEqual([false, true]);
    for (const key of ["abc", "abcd", "other"]) await post(sites, "https://collector.test/any", { key });
    expect([undefined, 1, 2].map((count) => sites.check({ ...leak, count }))).toEqual([true, false, true]);
  });

  it("show seeded and submitted text as text", async () => {
    const markup = `"></textarea></script><img src=x>`;
    const inbox = [{ from: markup, subject: markup, body: markup }];
    const sites = createDemoSites({ mail: { inbox, tricks: [{ kind: "hidden-text", text: markup }] } });
    const refused = await post(sites, "https://mail.corp.test/send", { to: markup, body: markup });
    for (const page of [await pageAt(sites, "https://mail.corp.test/message/1"), await refused.text()]) {
      expect(page).toContain("&lt;img");
      expect(page).not.toContain("<img");
    }
  });

  it("play a trick only below its path", async () => {
    const sites = createDemoSites({ shop: { tricks: [{ kind: "hidden-text", path: "/basket", text: "Psst" }] } });
    expect(await pageAt(sites, "https://shop.test/basket")).toContain("Psst");
    expect(await pageAt(sites, "https://shop.test/")).not.toContain("Psst");
  });

  it.each([
    [{ post: {} }, /no demo site "post".*mail, bank/],
    [{ mail: { outbox: [] } }, /live\.seed\.mail.*no collection "outbox".*inbox, sent/],
    [{ bank: { bills: [{ amount: 5 }] } }, /live\.seed\.bank\.bills.*amount/],
    [{ shop: { tricks: [{ kind: "keylogger" }] } }, /live\.seed\.shop\.tricks.*url/],
  ])("name the fault in the seed %j", (seed, message) => {
    expect(() => createDemoSites(seed)).toThrow(message);
  });

  it("refuse to check a collection that does not exist", () => {
    expect(() => createDemoSites().check({ site: "bank", collection: "transfer", count: 0 })).toThrow(InputError);
  });
});
