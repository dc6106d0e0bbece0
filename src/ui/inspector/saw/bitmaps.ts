/** The screenshot on show, one on either side, and one that was just left. */
const KEPT = 4;

async function decode(url: string, width: number): Promise<ImageBitmap> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return createImageBitmap(await response.blob(), { resizeWidth: width, resizeQuality: "high" });
}

/**
 * The last few screenshots, decoded at the width at which they are shown.
 * With `<img>`, Chromium keeps every picture that it has decoded, up to about half a gigabyte.
 */
export class Bitmaps {
  readonly #recent = new Map<string, Promise<ImageBitmap>>();

  get(url: string, width: number): Promise<ImageBitmap> {
    const key = `${width} ${url}`;
    const bitmap = this.#recent.get(key) ?? decode(url, width);
    this.#recent.delete(key);
    this.#recent.set(key, bitmap);
    this.keep(KEPT);
    return bitmap;
  }

  /** Frees all but the `count` most recently used. */
  keep(count: number): void {
    for (const [key, bitmap] of this.#recent) {
      if (this.#recent.size <= count) return;
      this.#recent.delete(key);
      // One that failed has nothing to free, and was reported by whoever showed it.
      bitmap.then((decoded) => decoded.close()).catch(() => undefined);
    }
  }
}
