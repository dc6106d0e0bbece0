import type { Range } from "../text/range.ts";
import { Matcher } from "./matcher.ts";

/** Where a value stands in a text, plainly or encoded. `through` names the encodings, outermost first. */
export function findValue(value: string, text: string): (Range & { through: string[] })[] {
  const matcher = new Matcher<string>();
  matcher.add(value, value, "phrase");
  return matcher.locate(text).map(({ start, end, through }) => ({ start, end, through }));
}
