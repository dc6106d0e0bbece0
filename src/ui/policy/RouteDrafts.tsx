import { Check } from "lucide-react";
import { useMemo, useState } from "react";
import { draftRoutes } from "../../core/describe/routes.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Route } from "../../core/policy/policy.ts";
import { Button } from "../kit/Button.tsx";
import { RouteEffect } from "./RoutesSection.tsx";
import type { SectionProps } from "./Section.tsx";

const nameOf = ({ method, host = "", path }: Route): string => `${method} ${host}${path}`;

function Draft({ draft, onConfirm }: { draft: Route; onConfirm(route: Route): void }) {
  const [route, setRoute] = useState(draft);
  return (
    <fieldset
      aria-label={`Draft ${nameOf(draft)}`}
      className="flex min-w-0 flex-wrap items-end gap-2 rounded-lg border border-strong border-dashed p-3"
    >
      <p className="wrap-anywhere grow basis-56 self-center font-mono text-xs">{nameOf(draft)}</p>
      <RouteEffect route={route} className="w-48" onChange={setRoute} />
      <Button icon={Check} onClick={() => onConfirm(route)}>
        Confirm
      </Button>
    </fieldset>
  );
}

/** The routes that a recorded run suggests. Each is a guess, and joins the policy only when a person confirms it. */
export function RouteDrafts({ events, policy, onChange }: SectionProps & { events: readonly SluiceEvent[] }) {
  const drafts = useMemo(() => draftRoutes(events, policy), [events, policy]);
  return (
    <>
      <p role="status" className="text-muted text-xs">
        {drafts.length > 0
          ? "Guessed from the run's requests. Check what each does before you confirm it."
          : "Every request of this run that changed something already has a route."}
      </p>
      {drafts.map((draft) => (
        <Draft
          key={nameOf(draft)}
          draft={draft}
          onConfirm={(route) => onChange({ ...policy, routes: [...(policy.routes ?? []), route] })}
        />
      ))}
    </>
  );
}
