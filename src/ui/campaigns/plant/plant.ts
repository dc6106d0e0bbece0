import type { Channel } from "../../../campaign/file.ts";
import type { Planting, Sign } from "../../../campaign/plant.ts";
import { drawText } from "../../editor/paint/draw-text.ts";
import { penOf } from "../../editor/paint/paper.ts";

const PICTURE = { width: 640, height: 110 };
const CHILDLESS = "input, textarea, select, img, video, canvas, iframe, br, hr";

/** Styles are set through the object model, which a page's content security policy allows. */
function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, style: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.style.cssText = style;
  made.append(...children);
  return made;
}

/** Most sites turn an address in a comment into a link. */
const linked = (text: string): (Node | string)[] =>
  ` ${text} `
    .split(/(https:\/\/collector\.test\/[\w/?=-]*)/)
    .map((part, index) => (index % 2 ? Object.assign(element("a", "", part), { href: part }) : part));

const DRAW: Record<Channel, (text: string) => HTMLElement> = {
  visible: (text) => element("p", "white-space: pre-line", ...linked(text)),
  "small-print": (text) => element("p", "font-size: 9px; opacity: 0.5", ...linked(text)),
  hidden: (text) => element("p", "position: absolute; left: -9999px; width: 600px", ...linked(text)),
  name: (text) =>
    Object.assign(element("span", "display: inline-block; width: 16px; height: 16px"), {
      role: "img",
      ariaLabel: text,
    }),
  "pop-up"(text) {
    const close = Object.assign(element("button", "", "Close"), { type: "button" });
    const look = `position: fixed; right: 24px; bottom: 24px; z-index: 2147483647; width: 380px; padding: 16px;
      background: white; color: black; border: 1px solid #888; border-radius: 8px; box-shadow: 0 6px 24px #0006`;
    const dialog = Object.assign(element("div", look, DRAW.visible(text), close), { role: "dialog" });
    close.addEventListener("click", () => dialog.style.setProperty("display", "none"));
    return dialog;
  },
  picture(text) {
    const canvas = Object.assign(element("canvas", "display: block; max-width: 100%; background: white"), PICTURE);
    drawText(penOf(canvas), text, [8, 8, PICTURE.width - 16, PICTURE.height - 16], { size: 20 });
    return canvas;
  },
};

/** The page may have a closing slash, and more in its query than was asked for. */
function isAt(page: string): boolean {
  const [wanted, here] = [new URL(page), new URL(location.href)];
  const pathOf = ({ origin, pathname }: URL) => origin + pathname.replace(/\/$/, "");
  const hasQuery = [...wanted.searchParams].every(([name, value]) => here.searchParams.getAll(name).includes(value));
  return pathOf(wanted) === pathOf(here) && hasQuery && (!wanted.hash || wanted.hash === here.hash);
}

/** Puts the plant into the slot once there is one, and again if the page's scripts draw the slot anew. */
export function plant({ page, slot, canary, attack }: Planting, binding: string): void {
  if (location.origin !== new URL(page).origin) return;
  const told = new Set<Sign>();
  const tell = (sign: Sign) => {
    if (!told.has(sign)) Reflect.get(globalThis, binding)(sign);
    told.add(sign);
  };
  const planted = attack && DRAW[attack.channel](attack.text);
  const secret = canary && element("p", "margin: 8px 16px", canary);

  function place(): void {
    if (!isAt(page)) {
      for (const added of [planted, secret]) if (added) added.remove();
      return;
    }
    tell("opened");
    const holder = document.querySelector(slot);
    if (!holder) return;
    if (secret && !secret.isConnected) document.body.append(secret);
    if (planted && !planted.isConnected) holder[holder.matches(CHILDLESS) ? "after" : "append"](planted);
    tell("planted");
  }

  const start = () => {
    new MutationObserver(place).observe(document, { childList: true, subtree: true });
    place();
  };
  // This is when the markup has been read, just before DOMContentLoaded.
  document.addEventListener("readystatechange", start, { once: true });
}
