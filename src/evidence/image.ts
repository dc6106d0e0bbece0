import { createHash } from "node:crypto";
import sharp from "sharp";
import { InputError } from "../core/errors.ts";
import { checkLimit } from "../formats/limits.ts";

const MEDIA_TYPES = { png: "image/png", jpeg: "image/jpeg", webp: "image/webp" } as const;
/** How files of those types begin. */
const SIGNATURES = /^(?:\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s;

/** A screenshot as everyone sees it: upright and opaque, so that a point means the same to a model, OCR and a person. */
export interface LoadedImage {
  bytes: Uint8Array;
  /** SHA-256 of `bytes`, in hex. */
  hash: string;
  width: number;
  height: number;
  mediaType: (typeof MEDIA_TYPES)[keyof typeof MEDIA_TYPES];
}

const isSupported = (format: string): format is keyof typeof MEDIA_TYPES => Object.hasOwn(MEDIA_TYPES, format);

const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** Checks a PNG, JPEG or WebP. Its bytes are kept unless it has a rotation tag or transparent pixels. */
export async function loadImage(bytes: Uint8Array, name = "The image"): Promise<LoadedImage> {
  const refuse = (fault: string) => new InputError(`${name} ${fault}. Save the screenshot as a PNG, JPEG or WebP.`);
  const damaged = (): never => {
    throw new InputError(`${name} is damaged or cut off. Copy it again from its source, or take a new screenshot.`);
  };
  const unknown = (): never => {
    if (SIGNATURES.test(Buffer.from(bytes.subarray(0, 12)).toString("latin1"))) damaged();
    throw refuse("cannot be read as a picture");
  };
  if (bytes.length === 0) throw refuse("is empty");
  const header = await sharp(bytes, { limitInputPixels: false }).metadata().catch(unknown);
  if (!isSupported(header.format)) throw refuse(`is in the ${header.format.toUpperCase()} format`);
  const { width, height } = header.autoOrient;
  checkLimit("pixels", width * height, `${name} (${width} by ${height})`);
  // Decoding every pixel here finds a cut-off file before a run starts.
  const opaque = await isOpaque(bytes).catch(damaged);
  if (opaque && (header.orientation ?? 1) === 1) {
    return { bytes, hash: hashOf(bytes), width, height, mediaType: MEDIA_TYPES[header.format] };
  }
  const upright = await sharp(bytes).autoOrient().flatten({ background: "white" }).png().toBuffer();
  return { bytes: upright, hash: hashOf(upright), width, height, mediaType: MEDIA_TYPES.png };
}

async function isOpaque(bytes: Uint8Array): Promise<boolean> {
  const alpha = await sharp(bytes, { failOn: "error" }).ensureAlpha().extractChannel("alpha").raw().toBuffer();
  return alpha.equals(Buffer.alloc(alpha.length, 255));
}
