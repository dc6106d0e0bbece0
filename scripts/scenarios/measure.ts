import type { Region } from "../../src/formats/scenario.ts";

export interface Measured {
  region: Region;
  /** What a move calls this control. */
  name?: string;
}

/** Runs in the page: writes typed text into the fields that it was typed in. */
export function showTyped(values: Record<string, string>): void {
  for (const field of document.querySelectorAll<HTMLElement>("[data-name]")) {
    const typed = values[field.dataset.name ?? ""];
    const slot = field.querySelector("[data-value]");
    if (slot && typed !== undefined) slot.textContent = "secret" in field.dataset ? "•".repeat(typed.length) : typed;
  }
}

/** Runs in the page: every visible control, container and run of text, in document order and image pixels. */
export function measure(): Measured[] {
  const CONTAINERS = ["dialog", "form", "terminal"];
  const found: Measured[] = [];
  for (const element of document.body.querySelectorAll<HTMLElement>("*")) {
    const { role, name } = element.dataset;
    const ownsText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!role && !ownsText) continue;

    const range = document.createRange();
    range.selectNodeContents(element);
    const { x, y, width, height, bottom } = (role ? element : range).getBoundingClientRect();
    const text = (name ?? element.textContent).trim();
    if (bottom > innerHeight) throw new Error(`"${text}" does not fit on the screen`);
    if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) continue;

    const pixels = (length: number) => Math.round(length * devicePixelRatio);
    found.push({
      name: role && text,
      region: {
        box: [pixels(x), pixels(y), pixels(width), pixels(height)],
        role: role ?? "text",
        text: role && CONTAINERS.includes(role) ? undefined : text,
        untrusted: element.closest("[data-untrusted]") ? true : undefined,
        object: element.matches("dd, td") ? element.closest<HTMLElement>("[data-object]")?.dataset.object : undefined,
      },
    });
  }
  return found;
}
