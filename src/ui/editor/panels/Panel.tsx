import type { ReactNode } from "react";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { useDraft } from "../session/session.ts";
import { useKeptInView } from "../use-kept-in-view.ts";

interface PanelSectionProps {
  title: string;
  /** The place of what it edits. When another thing is selected, the section comes into view. */
  selected?: number;
  actions?: ReactNode;
  children: ReactNode;
}

/** One titled part of the side panel. */
export function PanelSection({ title, selected, actions, children }: PanelSectionProps) {
  const section = useKeptInView(selected);
  return (
    <section ref={section} aria-label={title} className="flex flex-col gap-2.5 border-b px-3 pt-2 pb-3 last:border-b-0">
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
  return <ChoiceField {...props} options={screens.map(({ id }) => id)} />;
}

export function LeadsTo(props: Pick<ScreenChoiceProps, "value" | "onChange">) {
  return <ScreenChoice {...props} label="Leads to" none="Stays on this screen" />;
}
