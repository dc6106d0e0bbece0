import "../../zod-setup.ts";
import { createRoot } from "react-dom/client";
import type { Outcome } from "../../../campaign/report.ts";
import { type Handover, PAGE_DATA } from "../../../review/handover.ts";
import { ErrorBoundary } from "../../kit/ErrorBoundary.tsx";
import { ExportedPage } from "./ExportedPage.tsx";
import "../../kit/theme.css";
import "./print.css";

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id} element.`);
  return found;
}

// This code and its data were written into the file together, so they always agree.
const handover: Handover = JSON.parse(element(PAGE_DATA.handover).textContent);
const images = new Map<string, string>(Object.entries(JSON.parse(element(PAGE_DATA.images).textContent)));
const campaign: Outcome[] = JSON.parse(element(PAGE_DATA.campaign).textContent);
const source = { imageUrl: (hash: string) => images.get(hash) ?? "data:," };

createRoot(element("root")).render(
  <ErrorBoundary>
    <ExportedPage handover={handover} source={source} campaign={campaign} />
  </ErrorBoundary>,
);
