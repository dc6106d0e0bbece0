import type { ReactNode } from "react";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { screenName } from "../model/draft.ts";
import { useDraft } from "../session/session.ts";

/** One titled part of the side panel. */
export function PanelSection({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="flex flex-col gap-2.5 border-b px-3 pt-2 pb-3 last:border-b-0">
      <div className="flex min-h-6.5 items-center gap-0.5">
        <h2 className="eyebrow flex-1">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface ScreenChoiceProps {
  label: string;
  value: string | undefined;
  none?: string;
  onChange(screen: string | undefined): void;
}

export function ScreenChoice(props: ScreenChoiceProps) {
  const { screens } = useDraft();
  const names = new Map(screens.map((screen, index) => [screen.id, `${index + 1}. ${screenName(screen)}`]));
  return <ChoiceField {...props} options={[...names.keys()]} nameOf={(id) => names.get(id) ?? id} />;
}

export function LeadsTo(props: Pick<ScreenChoiceProps, "value" | "onChange">) {
  return <ScreenChoice {...props} label="Leads to" none="Stays on this screen" />;
}
