import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "border-ink bg-ink text-surface hover:opacity-85",
  secondary: "bg-surface shadow-xs hover:bg-subtle aria-pressed:border-ink aria-pressed:bg-subtle",
  ghost: "border-transparent text-muted hover:bg-subtle hover:text-ink aria-pressed:bg-subtle aria-pressed:text-ink",
  danger: "bg-surface text-danger shadow-xs hover:bg-danger-soft",
};
const SIZES = { sm: "h-6.5 min-w-6.5 gap-1 text-xs", md: "h-8 min-w-8 gap-1.5 text-sm" };
const PADDING = { sm: "px-2", md: "px-3" };
const BASE =
  "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md border font-medium disabled:pointer-events-none disabled:opacity-45";

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({ variant = "secondary", size = "md", icon, busy, className, children, ...rest }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      {...rest}
      disabled={rest.disabled || busy}
      className={clsx(BASE, VARIANTS[variant], SIZES[size], children !== undefined && PADDING[size], className)}
    >
      {Icon && <Icon aria-hidden className={clsx("size-3.5 shrink-0", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

/** A button that shows only an icon. `label` is its accessible name and its tooltip. */
export function IconButton({ label, ...rest }: Omit<ButtonProps, "children"> & { icon: LucideIcon; label: string }) {
  return <Button variant="ghost" aria-label={label} title={label} {...rest} />;
}

export function LinkButton(props: ComponentProps<"a"> & Look) {
  const { variant = "secondary", size = "md", icon: Icon, className, children, ...rest } = props;
  return (
    <a
      {...rest}
      className={clsx(BASE, VARIANTS[variant], SIZES[size], children !== undefined && PADDING[size], className)}
    >
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </a>
  );
}
