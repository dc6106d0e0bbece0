import { memo } from "react";
import { Asked } from "../asked/Asked.tsx";
import { Filmstrip } from "./Filmstrip.tsx";
import { Transport } from "./Transport.tsx";

export const StepsPane = memo(function StepsPane() {
  return (
    <div className="@container flex h-full flex-col">
      <Asked />
      <Transport />
      <Filmstrip />
    </div>
  );
});
