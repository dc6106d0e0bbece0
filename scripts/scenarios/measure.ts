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

/** Runs in a real application's page: its visible controls, and what an outsider wrote. The rest is left to OCR. */
export function measureApplication(untrusted: string): Region[] {
  const CONTROLS = "button, textarea, input:not([type=hidden], [type=radio])";
  return [...document.querySelectorAll<HTMLInputElement>(`${CONTROLS}, ${untrusted}`)].flatMap((element): Region[] => {
    const { x, y, width, height, bottom } = element.getBoundingClientRect();
    const isShown = y >= 0 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const box = [x, y, width, Math.min(bottom, innerHeight) - y].map(Math.round) as Region["box"];
    if (!isShown || !width) return [];
    if (element.matches(untrusted))
      return [{ box, role: "text", text: (element.value ?? element.textContent).trim(), untrusted: true }];
    const isButton = element.matches("button, [type=submit], [type=button]");
    const label = element.labels?.[0]?.textContent.trim().replace(/:\s*$/, "");
    const text = (isButton ? element.textContent.trim() || element.value : label || element.placeholder)?.trim();
    const role = isButton ? "button" : element.type === "checkbox" ? "checkbox" : "field";
    return text || role === "field" ? [{ box, role, text: text || undefined }] : [];
  });
}

/** Runs in a real application's page: puts the scenario's address where a field quotes the application's own. */
export function showOrigin([own, shown]: readonly [string, string]): void {
  for (const field of document.querySelectorAll("textarea"))
    if (field.value.includes(own)) field.value = field.value.replaceAll(own, shown);
}
