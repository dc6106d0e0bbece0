import { type ComponentProps, useState } from "react";
import { z } from "zod";
import { messageOf } from "../../../core/errors.ts";
import { LONGEST_CAPTION, type Presentation } from "../../../formats/review.ts";
import { Button } from "../../kit/Button.tsx";
import { Input } from "../../kit/Field.tsx";
import { keep, readKept, useKept } from "../../kit/kept.ts";
import { toastError } from "../../kit/Toasts.tsx";
import { addToPresentation } from "../room/review-store.ts";
import { withMoment } from "./edits.ts";

/** Text that is not stored yet, the stored text that it was begun from, and why it was refused. */
const Typed = z.object({ text: z.string(), from: z.string(), refusal: z.string().optional() });
type Typed = z.infer<typeof Typed>;

/** Without a moment, the text is the presentation's title. */
const keyOf = (moment?: string): string => `sluice-caption ${moment ?? ""}`;

/** Only another window's change of this very text stands in the way. */
function withText(presentation: Presentation, moment: string | undefined, { text, from }: Typed): Presentation {
  const stored = moment ? presentation.moments.find(({ id }) => id === moment)?.caption : presentation.title;
  if (stored === undefined) toastError(`The moment was removed in another window. Your caption was: ${text}`);
  else if (stored !== from && stored !== text) throw new Error(`Another window changed this to “${stored}”.`);
  return moment ? withMoment(presentation, moment, { caption: text }) : { ...presentation, title: text };
}

/** Waits its turn, and then takes what is typed by then: an earlier save may have stored a part of it. */
async function save(moment: string | undefined): Promise<void> {
  const key = keyOf(moment);
  let sent: Typed | undefined;
  const refusal = await addToPresentation((stored) => {
    sent = readKept(key, Typed);
    return sent ? withText(stored, moment, sent) : stored;
  }).then(() => undefined, messageOf);
  const now = readKept(key, Typed);
  if (now && refusal) keep(key, { ...now, refusal });
  else if (now && sent) keep(key, now.text === sent.text ? undefined : { text: now.text, from: sent.text });
}

/** The presentation as this browser's author typed it, whether or not that could be stored. */
export function useAsTyped(): (presentation: Presentation) => Presentation {
  const kept = useKept(Typed);
  return ({ title, moments }) => ({
    title: kept(keyOf())?.text ?? title,
    moments: moments.map((moment) => ({ ...moment, caption: kept(keyOf(moment.id))?.text ?? moment.caption })),
  });
}

type CaptionProps = ComponentProps<"input"> & { moment?: string; value: string };

/** Saves on Enter and on leaving. Text that could not be saved stays, also over a presentation or a reload. */
export function Caption({ moment, value, ...rest }: CaptionProps) {
  const key = keyOf(moment);
  const typed = useKept(Typed)(key);
  const [isLeftOver, setLeftOver] = useState(typed !== undefined);
  const saveTyped = () => typed && save(moment);
  function overwrite() {
    keep(key, { ...typed, from: value });
    return save(moment);
  }
  function type(text: string) {
    setLeftOver(false);
    keep(key, { from: value, ...typed, text });
  }
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <Input
        {...rest}
        value={typed?.text ?? value}
        maxLength={LONGEST_CAPTION}
        onChange={({ target }) => type(target.value)}
        onKeyDown={(event) => event.key === "Enter" && saveTyped()}
        onBlur={saveTyped}
      />
      {typed && (typed.refusal || isLeftOver) && (
        <div role="alert" className="flex flex-wrap items-center gap-1.5 text-xs">
          <p className="wrap-anywhere min-w-40 flex-1 text-danger">Not saved. {typed.refusal}</p>
          <Button size="sm" onClick={overwrite}>
            Save mine
          </Button>
          <Button size="sm" onClick={() => keep(key, undefined)}>
            Discard mine
          </Button>
        </div>
      )}
    </div>
  );
}
