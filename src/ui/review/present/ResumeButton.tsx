import { Undo2 } from "lucide-react";
import { LinkButton } from "../../kit/Button.tsx";
import { useShortcuts } from "../../kit/keys.ts";
import { go } from "../../routes.ts";
import { reviewLinks } from "../room/links.ts";

const STORAGE_KEY = "sluice.presenting";

/** Remembers, for this tab, the moment that the presenter left. Without an index, the talk is over. */
export function keepPlace(index?: number): void {
  if (index === undefined) sessionStorage.removeItem(STORAGE_KEY);
  else sessionStorage.setItem(STORAGE_KEY, String(index));
}

/** The way back to the presentation, for a presenter who left it to answer a question. */
export function ResumeButton() {
  const kept = sessionStorage.getItem(STORAGE_KEY);
  const href = reviewLinks.present(Number(kept));
  const resume = { keys: ["r", "PageDown", "PageUp"], does: "Back to the presentation", run: () => go(href) };
  useShortcuts("Presentation", [resume], kept !== null);
  if (kept === null) return null;
  return (
    <LinkButton size="sm" variant="primary" icon={Undo2} href={href}>
      Back to the presentation
    </LinkButton>
  );
}
