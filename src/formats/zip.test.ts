import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "./limits.ts";
import { staysInside } from "./paths.ts";
import { packZip, unpackZip } from "./zip.ts";

const bytes = (text: string) => new TextEncoder().encode(text);
const files = new Map([
  ["a.mtst.json", bytes("{}".repeat(200))],
  ["écrans/a b.png", bytes("picture")],
]);

/** A zip whose directory states another unpacked size for its first entry. */
function stating(size: number, content: Uint8Array): Uint8Array {
  const zip = Buffer.from(zipSync({ a: content }));
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test("what is packed unpacks the same", () => {
  expect(unpackZip(packZip(files))).toEqual(files);
});

test("folders and a file manager's clutter are left out", () => {
  const zip = zipSync({ "a/": bytes(""), "a/b": bytes("b"), "__MACOSX/a/._b": bytes("x"), "a/.DS_Store": bytes("x") });
  expect([...unpackZip(zip).keys()]).toEqual(["a/b"]);
});

test.each(["../a", "a/../../b", "/etc/a", "..\\a", "C:\\a", "\\\\host\\a"])("refuses the entry %s", (name) => {
  expect(() => unpackZip(zipSync({ [name]: bytes("x") }))).toThrow("outside its folder");
  expect(() => packZip(new Map([[name, bytes("x")]]))).toThrow("outside its folder");
});

test("a zip that would unpack too large is refused by name", () => {
  expect(() => unpackZip(stating(LIMITS.zipBytes.max + 1, randomBytes(300_000)))).toThrow("unpacked zip size limit");
});

test("an entry that understates its size is refused, not inflated or cut short", () => {
  expect(() => unpackZip(stating(10, new Uint8Array(5_000_000)))).toThrow("not a readable zip");
});

test("a damaged zip gives an InputError, or the entries that are still whole", () => {
  const whole = packZip(files);
  const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const survives = (changes: [number, number][]) => {
    const zip = whole.slice();
    for (const [at, byte] of changes) zip[at] = byte;
    let names: string[] = [];
    try {
      names = [...unpackZip(zip).keys()];
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(names.every(staysInside)).toBe(true);
  };
  fc.assert(fc.property(damage, survives), { seed: 4, numRuns: 500 });
});
