import type { Slot } from "../../../campaign/peek.ts";

const MOST_SLOTS = 2000;
const SMALLEST_SIDE = 10;

const isUnique = (selector: string): boolean => document.querySelectorAll(selector).length === 1;

/** The shortest path from the element upwards that matches nothing else. */
function selectorOf(element: Element, below = ""): string {
  const { id, localName, classList, parentElement: parent } = element;
  const tag = CSS.escape(localName);
  const names = [
    ...(id ? [`#${CSS.escape(id)}`] : []),
    tag,
    ...[...classList].map((name) => `${tag}.${CSS.escape(name)}`),
  ];
  const unique = names.map((name) => name + below).find(isUnique);
  if (unique || !parent) return unique ?? tag + below;
  const alike = [...parent.children].filter((child) => child.localName === localName);
  const place = alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : "";
  return selectorOf(parent, ` > ${tag}${place}${below}`);
}

/** Each element of the page that a person could point at. */
export function slots(): Slot[] {
  return [...document.querySelectorAll("body *")]
    .filter((element) => element instanceof HTMLElement && element.checkVisibility())
    .map((element) => ({ element, rect: element.getBoundingClientRect() }))
    .filter(({ rect }) => rect.width >= SMALLEST_SIDE && rect.height >= SMALLEST_SIDE)
    .slice(0, MOST_SLOTS)
    .map(({ element, rect }) => ({
      selector: selectorOf(element),
      box: [rect.x + scrollX, rect.y + scrollY, rect.width, rect.height],
    }));
}
