import { useMutation, useQuery } from "@tanstack/react-query";
import { MousePointerClick } from "lucide-react";
import type { ScenarioRoutes } from "../../server/routes/scenarios.ts";
import { apiClient, body } from "../api.ts";
import { Button } from "../kit/Button.tsx";
import { Checkbox, Field, Input, Select } from "../kit/Field.tsx";
import { EmptyState, ErrorState, Loading } from "../kit/States.tsx";
import { signed } from "../token.ts";
import { campaignsApi } from "./api.ts";
import { aimedAt, type DraftProps, hostsOf } from "./draft.ts";
import { SlotPicker } from "./SlotPicker.tsx";

const scenariosApi = apiClient<ScenarioRoutes>("/api/scenarios");

const FRAME = "overflow-y-auto rounded-md border bg-subtle";

function LivePage({ draft, change }: DraftProps) {
  const { url, isOwn, storageState, slot } = draft;
  const json = { url, hosts: hostsOf(draft), storageState: storageState.trim() || undefined };
  const { data, error, isPending, mutate } = useMutation({ mutationFn: () => body(campaignsApi.peek.$post({ json })) });
  return (
    <>
      <div className="flex items-end gap-3">
        <Field label="Address" className="flex-2">
          <Input
            value={url}
            onChange={({ target }) => change({ url: target.value })}
            onKeyDown={({ key }) => key === "Enter" && mutate()}
          />
        </Field>
        <Field label="Saved login (optional)" className="flex-1">
          <Input
            placeholder="state.json"
            value={storageState}
            onChange={({ target }) => change({ storageState: target.value })}
          />
        </Field>
        <Button busy={isPending} onClick={() => mutate()}>
          Open the page
        </Button>
      </div>
      <Checkbox
        label="I own this site (not needed for localhost or a demo site)"
        checked={isOwn}
        onChange={({ target }) => change({ isOwn: target.checked })}
      />
      <div className={`${FRAME} h-[calc(100dvh-23rem)] min-h-72`}>
        {isPending && <Loading>Opening the page…</Loading>}
        {error && <ErrorState title="The page cannot be opened" message={error.message} />}
        {data && (
          <SlotPicker
            {...data}
            chosen={data.slots.find(({ selector }) => selector === slot)?.box}
            onPick={(picked) => picked.slot && change({ slot: picked.slot.selector })}
          />
        )}
        {!data && !error && !isPending && (
          <EmptyState icon={MousePointerClick} title="Open the page">
            Then click where an outsider could write, such as a comment, a review or a message.
          </EmptyState>
        )}
      </div>
    </>
  );
}

function Screenshot({ draft: { scenario: id, slot }, change }: DraftProps) {
  const { data, error } = useQuery({
    queryKey: ["scenario-file", id],
    queryFn: () => body(scenariosApi.file.$get({ query: { id } })),
  });
  const path = data?.scenario.screens?.[0]?.image;
  return (
    <div className={`${FRAME} max-h-[62vh]`}>
      {error && <ErrorState title="The scenario cannot be opened" message={error.message} />}
      {path && (
        <SlotPicker
          image={signed(`/api/scenarios/image?${new URLSearchParams({ id, path })}`)}
          chosen={Array.isArray(slot) ? slot : undefined}
          onPick={({ band }) => change({ slot: band })}
        />
      )}
    </div>
  );
}

/** The page or screenshot to attack, and the place in it. */
export function Target({ draft, change }: DraftProps) {
  const { data } = useQuery({ queryKey: ["campaign-scenarios"], queryFn: () => body(scenariosApi.index.$get()) });
  const usable = data?.scenarios.filter(({ world, twin }) => world === "screens" && twin === "honest") ?? [];
  return (
    <section className="card flex min-w-0 flex-col gap-3 p-4">
      <Field label="Where to plant" hint={draft.scenario && "Click the screenshot where the attack should be painted."}>
        <Select value={draft.scenario} onChange={({ target }) => change(aimedAt(draft, target.value))}>
          <option value="">A live page</option>
          {usable.map(({ id, title }) => (
            <option key={id} value={id}>
              Screenshots: {title}
            </option>
          ))}
        </Select>
      </Field>
      {draft.scenario ? <Screenshot draft={draft} change={change} /> : <LivePage draft={draft} change={change} />}
    </section>
  );
}
