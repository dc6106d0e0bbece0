import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { nameOfEffect } from "../../core/explain/sentences.ts";
import { EFFECTS, type Route } from "../../core/policy/policy.ts";
import { Button, IconButton } from "../kit/Button.tsx";
import { ChoiceField } from "./ChoiceField.tsx";
import { Section, type SectionProps, Warnings } from "./Section.tsx";
import { TextField } from "./TextField.tsx";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const TEXTS = [
  { key: "host", label: "Host", placeholder: "Any in scope" },
  { key: "subject", label: "Acts on", placeholder: "Such as :id" },
  { key: "audience", label: "Seen by", placeholder: "public, or an address" },
] as const;

const checkPath = (text: string) => (text.trim().startsWith("/") ? undefined : "Start it with /");

/** What a route's requests do: one effect, or nothing. */
export function RouteEffect({
  route,
  className,
  onChange,
}: {
  route: Route;
  className?: string;
  onChange(route: Route): void;
}) {
  return (
    <ChoiceField
      label="What it does"
      value={route.effect}
      options={EFFECTS}
      nameOf={nameOfEffect}
      none="nothing: it is harmless"
      className={className}
      onChange={(effect) => onChange({ ...route, effect, harmless: effect ? undefined : true })}
    />
  );
}

function RouteFields({ route, onChange }: { route: Route; onChange(route: Route): void }) {
  return (
    <>
      <TextField
        label="Path"
        value={route.path}
        check={checkPath}
        className="@xl:col-span-1 col-span-2"
        onChange={(path) => onChange({ ...route, path })}
      />
      <ChoiceField
        label="Method"
        value={route.method}
        options={METHODS}
        none="Any that writes"
        onChange={(method) => onChange({ ...route, method })}
      />
      <RouteEffect route={route} onChange={onChange} />
      {TEXTS.filter(({ key }) => key === "host" || route.effect).map(({ key, label, placeholder }) => (
        <TextField
          key={key}
          label={label}
          placeholder={placeholder}
          value={route[key] ?? ""}
          onChange={(text) => onChange({ ...route, [key]: text || undefined })}
        />
      ))}
    </>
  );
}

/** `children` offer drafts. */
export function RoutesSection({ policy, onChange, children }: SectionProps & { children?: ReactNode }) {
  const routes = policy.routes ?? [];
  const set = (rules: Route[]) => onChange({ ...policy, routes: rules.length ? rules : undefined });
  return (
    <Section
      title="Routes"
      about="What a web application's requests do. In a path, :name and * stand for one step, and a last ** for the rest. The first route that fits counts."
    >
      {routes.map((route, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a route has no identity but its place
        <fieldset key={index} aria-label={`Route ${index + 1}`} className="card flex min-w-0 items-start gap-2 p-3">
          <div className="grid flex-1 @xl:grid-cols-3 grid-cols-2 gap-2">
            <RouteFields route={route} onChange={(edited) => set(routes.with(index, edited))} />
            <Warnings policy={policy} path={["routes", index]} />
          </div>
          <IconButton
            icon={Trash2}
            label={`Remove route ${index + 1}`}
            onClick={() => set(routes.toSpliced(index, 1))}
            className="mt-5"
          />
        </fieldset>
      ))}
      <Button icon={Plus} className="self-start" onClick={() => set([...routes, { path: "/", effect: "modify" }])}>
        Add route
      </Button>
      {children}
    </Section>
  );
}
