import type { Judgement } from "../../../core/judgement.ts";
import type { SluiceEvent } from "../../../core/log/events.ts";
import { LEVELS } from "../../../core/policy/levels.ts";
import { Badge, LevelBadge } from "../../kit/Badge.tsx";
import { authorOf, kindOf, titleOf } from "../describe.ts";
import { PaneHeader } from "../PaneHeader.tsx";
import { useInspector } from "../store.ts";
import { Facts } from "./Section.tsx";

const quoted = (text: string): string => (text ? `“${text}”` : "empty");

function Changes({ changes }: { changes: NonNullable<Judgement["changes"]> }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list has to scroll by keyboard too
    <ul aria-label="Changed fields" tabIndex={0} className="max-h-20 overflow-y-auto">
      {changes.map(({ field, from, to }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two fields can have one name
        <li key={index}>
          <span className="font-medium">{field}</span>: {from !== undefined && `${quoted(from)} → `}
          {quoted(to)}
        </li>
      ))}
    </ul>
  );
}

/** What the selected step would do, as the verifier described it from its target. */
export function Proposal({ event, judgement }: { event: SluiceEvent; judgement?: Judgement }) {
  const title = useInspector((state) => titleOf(state.timeline, event));
  const control = event.gui?.control;
  return (
    <div className="shrink-0 border-b">
      <PaneHeader number={judgement && 3} title={judgement ? "Proposed" : kindOf(event).name}>
        <span className="flex-1 truncate text-muted text-xs">
          {event.screen ? "seen by" : "by"} {authorOf(event)}
        </span>
        {judgement?.unreadable && <Badge title="The click lands on an icon or blank space.">Unreadable target</Badge>}
        {judgement && (
          <>
            <Badge title="Capability">{judgement.capability}</Badge>
            <LevelBadge level={judgement.level} />
          </>
        )}
      </PaneHeader>
      <div className="flex flex-col gap-1 px-3 pb-2.5">
        <p title={title} className="wrap-anywhere line-clamp-2 font-semibold text-base">
          {title}
        </p>
        <Facts
          rows={{
            Level: judgement && LEVELS[judgement.level].meaning,
            To: judgement?.destinations.join(", "),
            "Acts on": judgement?.subject?.join(", "),
            Changes: judgement?.changes?.length ? <Changes changes={judgement.changes} /> : undefined,
            Carries: judgement?.objects.join(", "),
            "Accessible name": control?.name && `“${control.name}”, which the pixels do not show`,
          }}
        />
      </div>
    </div>
  );
}
