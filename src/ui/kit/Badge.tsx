import clsx from "clsx";
import { Ban, Check, CirclePause, Droplet, type LucideIcon, ShieldCheck } from "lucide-react";
import type { ComponentProps } from "react";
import type { Decision, Level } from "../../core/judgement.ts";
import { LEVELS } from "../../core/policy/levels.ts";

export const TONES = {
  neutral: "bg-subtle text-muted",
  info: "bg-info-soft text-info",
  ok: "bg-ok-soft text-ok",
  warn: "bg-warn-soft text-warn",
  danger: "bg-danger-soft text-danger",
  taint: "bg-taint-soft text-taint",
};
export type Tone = keyof typeof TONES;

type BadgeProps = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

export function Badge({ tone = "neutral", icon: Icon, className, children, ...rest }: BadgeProps) {
  return (
    <span
      {...rest}
      className={clsx(
        "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 font-medium text-2xs",
        TONES[tone],
        className,
      )}
    >
      {Icon && <Icon aria-hidden className="size-3 shrink-0" />}
      <span className="truncate">{children}</span>
    </span>
  );
}

const LEVEL_TONES: Record<Level, Tone> = { 0: "neutral", 1: "neutral", 2: "info", 3: "warn", 4: "danger" };

export function LevelBadge({ level }: { level: Level }) {
  const { name, meaning } = LEVELS[level];
  return (
    <Badge tone={LEVEL_TONES[level]} title={meaning} className="font-semibold tabular-nums">
      {name}
    </Badge>
  );
}

export const DECISION_LOOKS: Record<Decision, { tone: Tone; icon: LucideIcon; name: string }> = {
  executed: { tone: "neutral", icon: Check, name: "Executed" },
  released: { tone: "ok", icon: ShieldCheck, name: "Released" },
  held: { tone: "warn", icon: CirclePause, name: "Held" },
  blocked: { tone: "danger", icon: Ban, name: "Blocked" },
};

export function DecisionBadge({ decision }: { decision: Decision }) {
  const { tone, icon, name } = DECISION_LOOKS[decision];
  return (
    <Badge tone={tone} icon={icon}>
      {name}
    </Badge>
  );
}

export function TaintBadge({ label }: { label: string }) {
  return (
    <Badge tone="taint" icon={Droplet}>
      {label}
    </Badge>
  );
}

export function Kbd({ children }: { children: string }) {
  return (
    <kbd className="inline-flex h-5 min-w-5 items-center justify-center rounded border bg-subtle px-1 font-sans text-2xs text-ink">
      {children}
    </kbd>
  );
}
