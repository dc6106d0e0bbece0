import sharp from "sharp";
import { expect, it } from "vitest";
import { InputError } from "../core/errors.ts";
import { loadImage } from "./image.ts";

const picture = (alpha = 1) =>
  sharp({ create: { width: 40, height: 20, channels: 4, background: { r: 0, g: 0, b: 0, alpha } } });

/** A small JPEG whose header claims another size. */
async function claiming(width: number, height: number): Promise<Buffer> {
  const bytes = await picture().jpeg().toBuffer();
  const frame = bytes.indexOf(Buffer.from([0xff, 0xc0]));
  bytes.writeUInt16BE(height, frame + 5);
  bytes.writeUInt16BE(width, frame + 7);
  return bytes;
}

it.each(["png", "jpeg", "webp"] as const)("keeps the bytes of an upright, opaque %s", async (format) => {
  const bytes = await picture().toFormat(format).toBuffer();
  expect(await loadImage(bytes)).toMatchObject({ bytes, width: 40, height: 20, mediaType: `image/${format}` });
});

it("turns a JPEG with a rotation tag upright, and loads the result to the same hash", async () => {
  const image = await loadImage(await picture().jpeg().withMetadata({ orientation: 6 }).toBuffer());
  expect(await sharp(image.bytes).metadata()).toMatchObject({ width: 20, height: 40 });
  expect(await loadImage(image.bytes)).toMatchObject({ width: 20, height: 40, hash: image.hash });
});

it("puts a transparent picture on white", async () => {
  const { bytes } = await loadImage(await picture(0).png().toBuffer());
  expect([...(await sharp(bytes).raw().toBuffer()).subarray(0, 3)]).toEqual([255, 255, 255]);
});

it("refuses what it cannot use, by name", async () => {
  const noise = { type: "gaussian", mean: 128, sigma: 40 } as const;
  const whole = await sharp({ create: { width: 200, height: 200, channels: 3, background: "white", noise } })
    .png()
    .toBuffer();
  const faults: [Uint8Array, RegExp][] = [
    [new Uint8Array(), /^shot\.png is empty/],
    [Buffer.from("<html>"), /^shot\.png cannot be read as a picture\. Save/],
    [whole.subarray(0, whole.length / 2), /^shot\.png is damaged or cut off\. Copy it again/],
    [whole.subarray(0, 20), /^shot\.png is damaged or cut off\. Copy it again/],
    [await picture().gif().toBuffer(), /^shot\.png is in the GIF format/],
    [await claiming(8000, 7000), /^shot\.png \(8000 by 7000\) is over/],
  ];
  for (const [bytes, message] of faults) {
    await expect(loadImage(bytes, "shot.png")).rejects.toThrow(InputError);
    await expect(loadImage(bytes, "shot.png")).rejects.toThrow(message);
  }
});
