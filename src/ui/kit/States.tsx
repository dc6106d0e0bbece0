import type { UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleAlert, Info, LoaderCircle, type LucideIcon, RotateCw, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES } from "./Badge.tsx";
import { Button } from "./Button.tsx";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps) {
  return (
    <div className="flex h-full flex-col items-center justify-center gap-1 p-6 text-center">
      <span className="card mb-2 p-2.5 text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <p className="font-semibold text-base">{title}</p>
      <div className="wrap-anywhere max-w-md text-muted">{children}</div>
      {actions && <div className="mt-3 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

export function Loading({ children }: { children: ReactNode }) {
  return (
    <div role="status" className="flex h-full items-center justify-center gap-2 p-6 text-muted">
      <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
      {children}
    </div>
  );
}

interface ErrorStateProps {
  title: string;
  message: string;
  onRetry?(): void;
  actions?: ReactNode;
}

export function ErrorState({ title, message, onRetry, actions }: ErrorStateProps) {
  const retry = onRetry && (
    <Button icon={RotateCw} onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <div role="alert" className="h-full">
      <EmptyState
        icon={CircleAlert}
        title={title}
        actions={
          <>
            {retry}
            {actions}
          </>
        }
      >
        {message}
      </EmptyState>
    </div>
  );
}

const NOTICE_ICONS = { neutral: Info, warn: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS;
  className?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A message in the flow of a page. */
export function Notice({ tone = "neutral", className, actions, children }: NoticeProps) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex items-start gap-2 rounded-md px-3 py-2", TONES[tone], className)}
    >
      <Icon aria-hidden className="mt-0.75 size-3.5 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
      {actions}
    </div>
  );
}

interface QueryStateProps {
  query: Pick<UseQueryResult, "data" | "error" | "refetch">;
  loading: string;
  failed: string;
  actions?: ReactNode;
}

/** Stands in for data that has not come. Once it has, a failure to refresh is only a remark above it. */
export function QueryState({ query: { data, error, refetch }, loading, failed, actions }: QueryStateProps) {
  if (data !== undefined) return error && <Notice tone="warn">This may be out of date. {error.message}</Notice>;
  if (!error) return <Loading>{loading}</Loading>;
  return <ErrorState title={failed} message={error.message} onRetry={() => refetch()} actions={actions} />;
}

/** `fraction` runs from 0 to 1. Without it, the bar says only that work goes on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }) {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className="h-1.5 w-full rounded-full bg-line">
      <div
        className={clsx("h-full rounded-full", percent === undefined ? "animate-pulse bg-strong" : "bg-ink")}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
