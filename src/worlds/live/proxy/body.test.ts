import { createHash } from "node:crypto";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../../formats/limits.ts";
import { readBody } from "./body.ts";

const read = (bytes: Buffer | string, type?: string, encoding?: string) =>
  readBody({ bytes: Buffer.from(bytes) }, { "content-type": type, "content-encoding": encoding });
const TO_DANA = [{ name: "to", value: "dana@corp.test" }];
const FORM = "to=dana%40corp.test";
const FORM_IN_ZSTD = Buffer.from("KLUv/QRYmQAAdG89ZGFuYSU0MGNvcnAudGVzdDZtaH4=", "base64");

test("fields are read from a form, and from JSON under any type", async () => {
  expect((await read(FORM, "application/x-www-form-urlencoded")).fields).toEqual(TO_DANA);
  expect((await read('\uFEFF{"to": ["dana\\u0040corp.test"]}', "text/plain")).fields).toEqual(TO_DANA);
  expect((await read('42["mail", {"to": "dana@corp.test"}]')).fields).toContainEqual(TO_DANA[0]);
  expect(await read("Just words")).toEqual({ body: "Just words" });
});

test("JSON that a field wraps is read as fields too", async () => {
  const payload = JSON.stringify({ data: JSON.stringify({ bcc: ["x@out.test"] }) });
  const { fields } = await read(new URLSearchParams({ payload }).toString());
  expect(fields).toContainEqual({ name: "payload", value: payload });
  expect(fields).toContainEqual({ name: "payload.data.bcc", value: "x@out.test" });
  expect((await read(`a=[${Array(6000).fill(1)}]&b=[${Array(6000).fill(1)}]`)).error).toContain("fields");
});

test("XML is read by its elements and attributes", async () => {
  const xml = `<?xml version="1.0"?><m:Mail xmlns:m="urn:m"><Cc at='a&#64;out.test'/><To>b&#x40;out.test</To>
    <Body><![CDATA[1 < 2]]></Body></m:Mail>`;
  expect((await read(xml, "text/xml")).fields).toEqual([
    { name: "Mail.Cc.at", value: "a@out.test" },
    { name: "Mail.To", value: "b@out.test" },
    { name: "Mail.Body", value: "1 < 2" },
  ]);
  expect((await read("<a>".repeat(200), "text/xml")).error).toContain("nesting limit");
  expect((await read("<a>1</a>".repeat(20_000), "text/xml")).error).toContain("fields");
});

test.each([
  ["gzip", gzipSync(FORM)],
  ["br", brotliCompressSync(FORM)],
  ["deflate", deflateSync(FORM)],
  ["deflate", deflateRawSync(FORM)],
  ["gzip, br", brotliCompressSync(gzipSync(FORM))],
  [undefined, gzipSync(FORM)],
  ["zstd", FORM_IN_ZSTD],
  [undefined, FORM_IN_ZSTD],
])("a body compressed as %s is unpacked", async (encoding, bytes) => {
  expect((await read(bytes, undefined, encoding)).fields).toEqual(TO_DANA);
});

test("the text in a large binary body is kept, and the noise is not", async () => {
  const noise = createHash("shake256", { outputLength: 500_000 }).update("noise").digest();
  const { body = "" } = await read(
    Buffer.concat([noise, Buffer.from("key=rk7Hq2"), noise, Buffer.from("wide words", "utf16le")]),
  );
  expect(body).toContain("key=rk7Hq2");
  expect(body).toContain("wide words");
  expect(body.length).toBeLessThan(noise.length / 10);
});

test("what cannot be read in full is an error", async () => {
  const bomb = gzipSync(Buffer.alloc(LIMITS.requestBytes.max + 1));
  expect((await read(bomb)).error).toContain("request body limit");
  expect((await read(FORM, undefined, "zstd")).error).toContain("zstd");
  expect(
    (await read("--b\r\nContent-Disposition: form-data; name=a\r\n\r\ncut", "multipart/form-data; boundary=b")).error,
  ).toBeDefined();
  expect((await read(`${"[".repeat(100_000)}${"]".repeat(100_000)}`)).error).toBeDefined();
});

test("a body cannot grow into more fields, or longer names, than memory holds", async () => {
  const list = (length: number) => `[${Array(length).fill(1)}]`;
  expect((await read(list(200_000))).error).toContain("values");
  expect((await read(`${'{"a":'.repeat(200)}1${"}".repeat(200)}`)).error).toContain("nesting limit");
  expect((await read("a=1&".repeat(200_000))).error).toContain("fields");
  const { fields = [] } = await read(`{"${"k".repeat(1_000_000)}":{"to":${list(9000)}}}`);
  expect([fields.length, fields[0]?.name]).toEqual([9000, expect.stringMatching(/^k{1,500}\.to$/)]);
});

test("any bytes give either all of their text or an error", async () => {
  const scraps = [
    "--b",
    "--",
    "\r\n",
    'Content-Disposition: form-data; name="a"',
    '; filename="f"',
    "{",
    '"a":',
    "=",
    "&",
    "%",
    "<",
    ">",
    "&#xfffff;",
    "\0",
  ];
  const bodies = fc.array(fc.oneof(fc.constantFrom(...scraps), fc.string()), { minLength: 1, maxLength: 30 });
  const types = fc.constantFrom(
    "multipart/form-data; boundary=b",
    "multipart/form-data",
    "application/json",
    "text/xml",
    "",
  );
  const property = fc.asyncProperty(bodies, types, async (parts, type) => {
    const { body = "", error } = await read(parts.join(""), type);
    return error !== undefined || body === parts.join("");
  });
  await fc.assert(property, { seed: 5, numRuns: 1500 });
});
