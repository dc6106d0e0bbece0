import { X } from "lucide-react";
import { create } from "zustand";
import { messageOf } from "../../core/errors.ts";
import { IconButton } from "./Button.tsx";
import { Notice } from "./States.tsx";

const SHOWN_MS = 5000;

interface Toast {
  message: string;
  tone: "neutral" | "danger";
}

const useToasts = create<Toast[]>(() => []);

const dismiss = (message: string) =>
  useToasts.setState((toasts) => toasts.filter((shown) => shown.message !== message), true);

export const dismissToasts = (): void => useToasts.setState([], true);

function show(added: Toast): void {
  dismiss(added.message);
  useToasts.setState((toasts) => [...toasts, added], true);
}

export function toast(message: string): void {
  show({ message, tone: "neutral" });
  setTimeout(() => dismiss(message), SHOWN_MS);
}

/** An error stays until it is dismissed, since it says what to do next. */
export const toastError = (error: unknown): void => show({ message: messageOf(error), tone: "danger" });

export function Toasts() {
  const toasts = useToasts();
  return (
    <div aria-live="polite" className="pointer-events-auto fixed bottom-4 left-4 z-50 flex w-96 flex-col gap-2">
      {toasts.map(({ message, tone }) => (
        <Notice
          key={message}
          tone={tone}
          className="border shadow-lg"
          actions={
            <IconButton icon={X} label="Dismiss" size="sm" className="-my-0.5" onClick={() => dismiss(message)} />
          }
        >
          {message}
        </Notice>
      ))}
    </div>
  );
}
