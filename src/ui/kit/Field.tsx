import clsx from "clsx";
import { Search } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>({});

const CONTROL =
  "min-w-0 rounded-md border border-strong/70 bg-surface px-2.5 text-ink text-sm focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-danger";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  className?: string;
  children: ReactNode;
}

/** Labels the one `Input`, `Select` or `Textarea` inside it. */
export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": Boolean(error) }}>{children}</FieldContext>
      {note && (
        <p id={noteId} className={clsx("text-xs", error ? "text-danger" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input {...use(FieldContext)} {...rest} className={clsx(CONTROL, "h-8", className)} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea rows={3} {...use(FieldContext)} {...rest} className={clsx(CONTROL, "py-1.5", className)} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return <select {...use(FieldContext)} {...rest} className={clsx(CONTROL, "chevron h-8 pr-7", className)} />;
}

export function Checkbox({ label, className, ...rest }: ComponentProps<"input"> & { label: ReactNode }) {
  return (
    <label className={clsx("inline-flex cursor-pointer items-center gap-2", className)}>
      <input type="checkbox" {...rest} className="size-3.5 shrink-0" />
      {label}
    </label>
  );
}

export function SearchInput({ label, className, ...rest }: ComponentProps<"input"> & { label: string }) {
  return (
    <div className={clsx("relative", className)}>
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} {...rest} className="w-full pl-8" />
    </div>
  );
}
