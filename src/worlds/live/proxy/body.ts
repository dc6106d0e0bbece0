import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { brotliDecompressSync, inflateRawSync, unzipSync } from "node:zlib";
import { Busboy } from "@fastify/busboy";
import { ZSTDDecoder } from "zstddec";
import type { FormField } from "../../../core/describe/gui/evidence.ts";
import type { RequestEvidence } from "../../../core/describe/http/evidence.ts";
import { messageOf } from "../../../core/errors.ts";
import { describeLimit, LIMITS } from "../../../formats/limits.ts";
import { MAX_FIELDS, textFields, withWrapped } from "./fields.ts";

export type BodyEvidence = Pick<RequestEvidence, "body" | "fields" | "error">;

export interface Body {
  bytes: Buffer;
  /** The unread remainder of a body that is over the limit. */
  rest?: Readable;
}

const MAX_BYTES = LIMITS.requestBytes.max;
const BOUNDED = { maxOutputLength: MAX_BYTES };
const OVERSIZE = `The body is over ${describeLimit("requestBytes")}, so it was not read.`;
const OVERLONG = `The body is over ${describeLimit("textLength")}, so it was not read.`;
const LONGEST_WITH_NOISE = 32_000;
/** Six or more characters with no undecodable byte or control character among them. */
const TEXT_AMID_NOISE = /[\t\n\r -~\u00A0-\uFFFC]{6,}/g;

const DECODERS = new Map<string, (bytes: Buffer) => Buffer | Promise<Buffer>>([
  ["identity", (bytes) => bytes],
  ["gzip", (bytes) => unzipSync(bytes, BOUNDED)],
  ["x-gzip", (bytes) => unzipSync(bytes, BOUNDED)],
  ["deflate", (bytes) => (isPacked(bytes) ? unzipSync : inflateRawSync)(bytes, BOUNDED)],
  ["br", (bytes) => brotliDecompressSync(bytes, BOUNDED)],
  ["zstd", unzstd],
]);

async function unzstd(bytes: Buffer): Promise<Buffer> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  // The decoder reports every failure as an empty result.
  const plain = decoder.decode(bytes, MAX_BYTES);
  if (!plain.length) throw new Error(`its zstd data is damaged, or unpacks to over ${describeLimit("requestBytes")}`);
  return Buffer.from(plain);
}

/** Scripts often compress a body without declaring it. These are the first bytes of zstd, and of gzip and zlib. */
const isZstd = (bytes: Buffer): boolean => bytes.toString("hex", 0, 4) === "28b52ffd";
const isPacked = (bytes: Buffer): boolean => /^(1f8b|78(01|9c|da))/.test(bytes.toString("hex", 0, 2));

/** Takes in a body up to the limit, and leaves the stream paused if there is more. */
export function receiveBody(stream: Readable): Promise<Body> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) resolve({ bytes: Buffer.concat(chunks), rest: stream.off("data", take).pause() });
    };
    stream.on("data", take).on("error", reject);
    stream.on("end", () => resolve({ bytes: Buffer.concat(chunks) }));
  });
}

/** A body as text and fields. Whatever keeps it from being read in full is reported as `error`. */
export async function readBody({ bytes, rest }: Body, headers: IncomingHttpHeaders): Promise<BodyEvidence> {
  if (rest) return { error: OVERSIZE };
  if (!bytes.length) return {};
  try {
    const plain = await unpack(bytes, headers["content-encoding"]);
    const body = withoutNoise(new TextDecoder().decode(plain));
    // Escapes can make a body's text longer in the log than the log accepts.
    if (JSON.stringify(body).length > LIMITS.textLength.max) return { error: OVERLONG };
    const type = headers["content-type"] ?? "";
    const outer = /^multipart\/form-data/i.test(type) ? await multipartFields(plain, type) : textFields(body, type);
    const fields = outer && withWrapped(outer);
    if (fields && fields.length > MAX_FIELDS) return { body, error: `The body has over ${MAX_FIELDS} fields.` };
    return { body, fields };
  } catch (error) {
    const isOversize = error instanceof RangeError && "code" in error && error.code === "ERR_BUFFER_TOO_LARGE";
    return { error: isOversize ? OVERSIZE : `The body could not be read: ${messageOf(error)}.` };
  }
}

/**
 * Of a large binary body, such as a photograph, only the stretches of text. The rest is slow to search, and holds
 * a piece of every secret by chance.
 */
function withoutNoise(text: string): string {
  if (text.length <= LONGEST_WITH_NOISE || !text.includes("\uFFFD")) return text;
  const stretches: string[] = [];
  // Without its zero bytes, most UTF-16 reads as text.
  for (const [stretch] of text.replaceAll("\0", "").matchAll(TEXT_AMID_NOISE)) stretches.push(stretch);
  return stretches.join("\n");
}

async function unpack(bytes: Buffer, encodings = ""): Promise<Buffer> {
  let plain = bytes;
  for (const encoding of (encodings.toLowerCase().match(/[^,\s]+/g) ?? []).reverse()) {
    const decode = DECODERS.get(encoding);
    if (!decode) throw new Error(`its encoding, ${encoding}, is unknown`);
    plain = await decode(plain);
  }
  if (isZstd(plain)) return unzstd(plain);
  return isPacked(plain) ? unzipSync(plain, BOUNDED) : plain;
}

function multipartFields(bytes: Buffer, type: string): Promise<FormField[]> {
  return new Promise((resolve, reject) => {
    const fields: FormField[] = [];
    const parser = new Busboy({ headers: { "content-type": type }, limits: { fieldSize: MAX_BYTES } });
    parser.on("field", (name = "", value) => fields.push({ name, value }));
    parser.on("file", (name = "", content, filename) => {
      if (filename) fields.push({ name, type: "file", value: filename });
      content.on("error", reject).resume();
    });
    parser.on("error", reject).on("finish", () => resolve(fields));
    parser.end(bytes);
  });
}
