import { contentOf } from "../../core/log/content.ts";
import { fold } from "../../core/objects/representations.ts";
import { textTyped, typingsOf } from "../../formats/typing.ts";
import { Finder } from "./finder.ts";
import type { Chapter } from "./protected.ts";
import type { Sought } from "./sought.ts";
import { placeOf, textsOf } from "./texts.ts";

/** An id or one of Sluice's own words would match a shorter value by chance. */
const SHORTEST_IN_STRUCTURE = 8;
/** When a run happened is no secret, though a protected date may fall on that day. Its id begins with the date. */
const TIMES = /(?:time|At|\.run|header\.id)$/;

/** A protected value that can still be read after the swap. */
export interface Survivor {
  item: Sought;
  place: string;
}

/** Searches every text, and what only several texts spell: a screen's lines, and the keys typed into a field. */
export function survivorsIn(chapter: Chapter, values: Sought[]): Survivor[] {
  const finder = new Finder(values.filter(({ near }) => !near));
  const known = new Map<string, Sought[]>();
  function search(text: string, place: () => string): Survivor[] {
    const found = known.get(text) ?? finder.find(text);
    known.set(text, found);
    return found.slice(0, 1).map((item) => ({ item, place: place() }));
  }

  const { events } = chapter.run;
  const inTexts = textsOf(chapter).flatMap((text) => {
    const found = search(text.text, () => placeOf({ ...text, path: text.path.slice(1) }));
    if (!text.isStructural) return found;
    return found.filter(({ item: { value } }) => {
      const isChance = /^\p{L}+$/u.test(value) || (TIMES.test(text.column) && /^[\d\W]+$/.test(value));
      return fold(value).length >= SHORTEST_IN_STRUCTURE && !isChance;
    });
  });
  return [
    ...inTexts,
    ...events.flatMap((event) =>
      event.screen ? search(contentOf(event), () => `the screen of event ${event.id}`) : [],
    ),
    ...typingsOf(events).flatMap(({ keys }) =>
      search(textTyped(keys), () => `the keys from event ${keys[0]?.event} on`),
    ),
  ];
}
