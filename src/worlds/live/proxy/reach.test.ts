import { expect, test } from "vitest";
import { isPublicAddress, namedBy, Reach } from "./reach.ts";

// Only strings are classified here. Nothing is looked up or dialled.
const refusal = (reach: Reach, url: string, address: string) => reach.refusal(new URL(url), address);

test.each([
  "127.0.0.1",
  "127.9.9.9",
  "0.0.0.0",
  "10.1.2.3",
  "172.16.0.1",
  "192.168.1.1",
  "169.254.7.7",
  "100.64.0.1",
  "224.0.0.1",
  "::",
  "::1",
  "fd00::1",
  "fe80::1",
  "::ffff:10.0.0.1",
  "::ffff:7f00:1",
  "64:ff9b::a00:1",
  "2002:a00:1::",
  "not an address",
])("%s is not public", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(["93.184.215.14", "172.32.0.1", "2606:4700::1111"])("%s is public", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test("a host is judged by the address that it resolves to", () => {
  expect(refusal(new Reach([]), "https://news.test", "93.184.215.14")).toBeUndefined();
  expect(refusal(new Reach([]), "https://news.test", "192.168.1.1")).toContain("private");
});

test("a host opens its ports and subdomains, and an origin only its own port", () => {
  const reach = new Reach(["corp.test", "http://127.0.0.1:3000/login", "localhost:80", "::1"]);
  const isOpen = (url: string) => refusal(reach, url, "10.0.0.5") === undefined;
  expect(
    ["http://wiki.corp.test:81", "ws://127.0.0.1:3000", "http://localhost", "http://[::1]:9"].map(isOpen),
  ).not.toContain(false);
  expect(["http://evilcorp.test", "http://127.0.0.1:3001", "http://localhost:81"].map(isOpen)).not.toContain(true);
});

test("a wildcard, a mail address and a denial name no private host", () => {
  const permissions = [
    { effect: "allow", destination: "*" },
    { effect: "allow", destination: "dana@wiki.test" },
    { effect: "deny", destination: "wiki.test" },
  ] as const;
  expect(refusal(new Reach(namedBy({ permissions: [...permissions] })), "http://wiki.test", "10.0.0.5")).toBeDefined();
});

test.each(["http://2130706433", "http://0x7f.1", "http://[::ffff:127.0.0.1]", "http://app.localhost."])(
  "%s is refused on sight",
  (url) => {
    expect(new Reach([]).refusalOnSight(new URL(url))).toBeDefined();
  },
);

test("a protected port stays closed though its host is in scope", () => {
  const reach = new Reach(["localhost"]);
  reach.protect(4800);
  expect(refusal(reach, "http://localhost:4800", "127.0.0.1")).toContain("Sluice's own");
});
