import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "./Button.tsx";

const WIDTHS = { md: "max-w-lg", lg: "max-w-3xl", xl: "max-w-6xl" };

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. Once a field has changed, a stray click does not close it. */
export function Dialog({ title, description, size = "md", footer, onClose, children }: DialogProps) {
  const [opener] = useState(() => document.activeElement);
  // Radix returns the focus only to a trigger of its own.
  function returnFocus() {
    // The focus opens a tab, and the key that opened this dialog may have opened another one.
    const target = opener?.role === "tab" ? opener.parentElement?.querySelector("[aria-selected=true]") : opener;
    if (target instanceof HTMLElement && document.activeElement === document.body) target.focus();
  }
  const isFilledIn = useRef(false);
  function keepInput(outside: Event) {
    if (isFilledIn.current) outside.preventDefault();
  }
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-black/45 px-4 py-[7vh]">
          <Radix.Content
            {...(description ? {} : { "aria-describedby": undefined })}
            onCloseAutoFocus={returnFocus}
            onChange={() => {
              isFilledIn.current = true;
            }}
            onInteractOutside={keepInput}
            className={clsx("card relative flex max-h-full w-full flex-col shadow-2xl outline-none", WIDTHS[size])}
          >
            <div className="wrap-anywhere px-5 pt-4 pr-12">
              <Radix.Title className="font-semibold text-base">{title}</Radix.Title>
              {description && <Radix.Description className="mt-0.5 text-muted">{description}</Radix.Description>}
            </div>
            <div className="min-h-0 overflow-y-auto px-5 py-4">{children}</div>
            {footer && <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
            <IconButton icon={X} label="Close" size="sm" className="absolute top-3.5 right-3.5" onClick={onClose} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
