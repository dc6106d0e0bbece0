import { ZSTDDecoder } from "zstddec";
import { InputError } from "../../core/errors.ts";
import { decodeText } from "../json.ts";
import { unpackZip } from "../zip.ts";
import { parseLogJson } from "./document.ts";
import { fieldsOf } from "./fields.ts";
import type { Recognised } from "./recognise.ts";
import { samplesOf } from "./sessions/inspect-samples.ts";

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The logs in a zip: a Playwright trace, or each sample of an Inspect evaluation. */
export async function logsInZip(bytes: Uint8Array, what: string): Promise<Recognised[]> {
  const zstd = new ZSTDDecoder();
  await zstd.init();
  const files = unpackZip(bytes, what, (packed, size) => zstd.decode(packed, size));
  const names = [...files.keys()];
  if (names.some((name) => /^[^/]+\.trace$/.test(name))) return [{ format: "playwright", document: {}, files }];
  const read = (name: string) => parseLogJson(decodeText(files.get(name) ?? bytes), `${what}: ${name}`);
  const start = ["header.json", "_journal/start.json"].find((name) => files.has(name));
  if (!start) {
    const advice = "Unpack it. If Sluice exported it, open it by itself, or give it to `sluice import`.";
    throw new InputError(`${what} is a zip, and neither a Playwright trace nor an Inspect log. ${advice}`);
  }
  const samples = names
    .filter((name) => /^samples\/.+\.json$/.test(name))
    .sort(byName)
    .map(read);
  const logs = samplesOf(
    fieldsOf(read(start).value),
    samples.map(({ value }) => fieldsOf(value)),
  );
  return logs.map((log, index) => ({ unread: samples[index]?.unread, ...log }));
}
