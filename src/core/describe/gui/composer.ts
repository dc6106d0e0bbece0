import { type Box, contains } from "../../log/geometry.ts";
import { grown, heightOf, rightOf, topOf } from "./boxes.ts";
import { formEntries } from "./draft.ts";
import { sinkOfLabel } from "./meaning.ts";
import { isLive, type Move, type Situation } from "./situation.ts";
import { hitSink, unreadable } from "./submit.ts";

/** How far from the right end of a chat box its arrow may lie, in CSS pixels. */
const ARROW_REACH = { across: 72, down: 48 };

const endOf = (box: Box, scale: number): Box =>
  grown([rightOf(box), topOf(box), 0, heightOf(box)], ARROW_REACH.across * scale, ARROW_REACH.down * scale);

/**
 * Chat programs send with an arrow at the right end of the box, and label nothing. The draft is kept, since the mark
 * may only open the emoji. On a live page, the request that the click causes is judged instead.
 */
export function sendFromComposer(situation: Situation): Move | undefined {
  const { gui, draft, screen } = situation;
  const { action, control, form } = gui;
  if (isLive(situation) || action.type !== "click" || action.x === undefined || action.y === undefined)
    return undefined;
  const point = { x: action.x, y: action.y };
  const isAtEnd = formEntries(draft.entries).some(
    ({ kind, box }) => kind === "chat" && box && contains(endOf(box, screen?.scale ?? 1), point),
  );
  const isLabelled = control?.role === "button" && control.text.length > 2;
  const hasOwnSend = sinkOfLabel(form?.submit ?? "", { button: true, drafted: true })?.capability === "send";
  if (!isAtEnd || isLabelled || hasOwnSend) return undefined;
  return unreadable({ ...hitSink(situation, { effect: "message", capability: "send", verb: "send" }), after: draft });
}
