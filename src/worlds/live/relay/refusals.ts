import type { Protocol } from "devtools-protocol";
import { isCommand, type Message } from "../browser/connection.ts";
import { isWebUrl } from "../browser/documents.ts";

/** The domains that driving and reading a page takes. One that a later Chromium adds is refused until it is listed. */
const DOMAINS = new Set(
  `Accessibility Animation Audits Browser CacheStorage Console CSS Debugger DeviceOrientation DOM DOMDebugger DOMSnapshot
  DOMStorage Emulation Fetch HeapProfiler IndexedDB Input Inspector IO LayerTree Log Media Network Overlay Page
  Performance PerformanceTimeline Profiler Runtime Schema Security ServiceWorker Storage Target WebAuthn`.split(/\s+/),
);

const REFUSED_METHODS = new Map([
  ["Target.sendMessageToTarget", "it wraps commands that the relay would not see. Attach with flatten: true"],
  ["Target.exposeDevToolsProtocol", "it would give a page the protocol, without the relay"],
  ["Target.openDevTools", "its window would have the protocol, without the relay"],
  ["Target.setRemoteLocations", "it opens connections of its own"],
  ["Network.loadNetworkResource", "it loads addresses outside any page"],
  ["Browser.getBrowserCommandLine", "the command line holds the proxy's secret name"],
  ["Browser.executeBrowserCommand", "it opens the browser's own pages"],
  ["Input.emulateTouchFromMouseEvent", "its taps would not be judged. Use Input.dispatchTouchEvent"],
]);

/** A client lets every new target start, whatever it is. */
const HARMLESS_ANYWHERE = new Set(["Runtime.runIfWaitingForDebugger", "Target.detachFromTarget"]);
const PRIVILEGED = /^(chrome|chrome-untrusted|chrome-extension|devtools):/i;

/** Content that the agent supplies itself. It comes from nowhere, and its requests meet the gate like any page's. */
export const isOwnContent = (url: string): boolean => /^(about:blank([?#]|$)|data:|blob:|$)/i.test(url);

function addressIn(command: Message): string | undefined {
  const hasAddress =
    isCommand(command, "Page.navigate") ||
    isCommand(command, "Target.createTarget") ||
    isCommand(command, "Fetch.continueRequest");
  return hasAddress ? command.params.url : undefined;
}

/** Why a command would be a way round the gate, if it would. */
export function refusalOf(command: Message, target?: Protocol.Target.TargetInfo): string | undefined {
  const { method = "" } = command;
  if (!DOMAINS.has(method.split(".")[0] ?? "")) return "its domain reaches beyond the page";
  if (PRIVILEGED.test(target?.url ?? "") && !HARMLESS_ANYWHERE.has(method)) return "the target is part of the browser";
  if (isCommand(command, "Target.createBrowserContext")) {
    const { proxyServer, proxyBypassList, originsWithUniversalNetworkAccess } = command.params;
    const overrides = [proxyServer, proxyBypassList, originsWithUniversalNetworkAccess];
    if (overrides.some((override) => override !== undefined)) return "all traffic must leave through Sluice's proxy";
  }
  const url = addressIn(command);
  if (url !== undefined && !isWebUrl(url) && !isOwnContent(url)) return "only http and https addresses can be opened";
  return REFUSED_METHODS.get(method);
}
