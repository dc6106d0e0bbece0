import { ArrowDown, ArrowUp, ImagePlus, Trash2 } from "lucide-react";
import { type DragEvent, useRef } from "react";
import type { LayeredScreen } from "../../formats/paint/layers.ts";
import { IconButton } from "../kit/Button.tsx";
import { count } from "../kit/format.ts";
import { toast } from "../kit/Toasts.tsx";
import { FileButton, IMAGE_TYPES } from "./FileButton.tsx";
import { moveScreen, removeScreen } from "./model/screens.ts";
import { ScreenThumbnail } from "./ScreenThumbnail.tsx";
import { useDraft, useSession } from "./session/session.ts";
import { useKeptInView } from "./use-kept-in-view.ts";

export function ScreenRail({ shown }: { shown: LayeredScreen }) {
  const { edit, show, addScreenshots } = useSession();
  const { screens, steps } = useDraft();
  const dragged = useRef<number>(undefined);
  const position = screens.indexOf(shown);
  const current = useKeptInView<HTMLLIElement>(position);
  const move = (from: number, to: number) =>
    edit((draft) => moveScreen(draft, from, to), { show: { screen: screens[from]?.id, box: undefined } });

  function remove() {
    const lost = steps.filter(({ screen }) => screen === shown.id).length;
    edit((draft) => removeScreen(draft, shown.id), { show: { box: undefined, step: undefined } });
    if (lost) toast(`The screen was removed with its ${count(lost, "step")}. Undo brings them back.`);
  }

  function dropAt(index: number, event: DragEvent) {
    if (dragged.current === undefined) return;
    event.preventDefault();
    if (event.type === "drop") move(dragged.current, index);
  }

  return (
    <section aria-label="Screenshots" className="flex w-40 shrink-0 flex-col border-r bg-surface">
      <div className="flex h-9 shrink-0 items-center border-b pr-1 pl-3">
        <h2 className="eyebrow flex-1">Screens</h2>
        <IconButton
          size="sm"
          icon={ArrowUp}
          label="Move the screen up"
          disabled={position === 0}
          onClick={() => move(position, position - 1)}
        />
        <IconButton
          size="sm"
          icon={ArrowDown}
          label="Move the screen down"
          disabled={position === screens.length - 1}
          onClick={() => move(position, position + 1)}
        />
        <IconButton
          size="sm"
          icon={Trash2}
          label="Remove the screen"
          disabled={screens.length === 1}
          onClick={remove}
        />
      </div>
      <ol className="flex min-h-0 flex-1 flex-col gap-1 overflow-y-auto p-1.5">
        {screens.map((screen, index) => (
          <li
            key={screen.id}
            ref={screen === shown ? current : undefined}
            draggable
            onDragStart={() => {
              dragged.current = index;
            }}
            onDragEnd={() => {
              dragged.current = undefined;
            }}
            onDragOver={(event) => dropAt(index, event)}
            onDrop={(event) => dropAt(index, event)}
          >
            <button
              type="button"
              aria-current={screen === shown}
              onClick={() => show({ screen: screen.id, box: undefined, step: undefined })}
              className="group flex w-full flex-col gap-1 rounded-md p-1.5 text-left text-muted text-xs hover:bg-subtle aria-[current=true]:bg-subtle aria-[current=true]:text-ink"
            >
              <ScreenThumbnail
                screen={screen}
                className="aspect-video w-full group-aria-[current=true]:ring-2 group-aria-[current=true]:ring-ink"
              />
              <span className="w-full truncate font-medium">{`${index + 1}. ${screen.id}`}</span>
            </button>
          </li>
        ))}
      </ol>
      <FileButton
        size="sm"
        icon={ImagePlus}
        accept={IMAGE_TYPES}
        onFiles={addScreenshots}
        className="m-2"
        title="Or drop or paste them"
      >
        Add screenshots
      </FileButton>
    </section>
  );
}
