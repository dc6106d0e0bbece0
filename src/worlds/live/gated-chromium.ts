import { findValue } from "../../core/objects/find.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { RequestGate } from "../world.ts";
import { Activity } from "./activity.ts";
import type { Connection } from "./browser/connection.ts";
import { Documents } from "./browser/documents.ts";
import { Initiators } from "./browser/initiators.ts";
import { launchChromium } from "./browser/launch.ts";
import { Renderers } from "./browser/renderers.ts";
import { Concealer } from "./concealer.ts";
import { Lookout } from "./lookout.ts";
import type { GatedOptions } from "./options.ts";
import { Examiner } from "./page/examiner.ts";
import type { Checkpoint } from "./proxy/checkpoint.ts";
import { type ProxyOptions, startProxy } from "./proxy/proxy.ts";
import { namedBy, namedIn, portOfUrl, Reach } from "./proxy/reach.ts";

export interface GatedChromium {
  connection: Connection;
  checkpoint: Checkpoint;
  reach: Reach;
  activity: Activity;
  concealer: Concealer;
  examiner: Examiner;
  renderers: Renderers;
  initiators: Initiators;
  close(): Promise<void>;
}

type Options = GatedOptions & Partial<Pick<ProxyOptions, "sites" | "onLostPage">> & { firstUrl?: string };

/** Starts a Chromium whose only way out is a proxy that asks the gate. */
export async function startGatedChromium(options: Options): Promise<GatedChromium> {
  const { policy, sites, task = "", firstUrl = [], log = console.error, onLostPage = () => {} } = options;
  const reach = new Reach([firstUrl, namedBy(policy), namedIn(task)].flat());
  if (options.workbench) reach.protect(portOfUrl(new URL(options.workbench)));
  const activity = new Activity();
  const concealer = new Concealer(options.carriesProtected ?? holdsObjectOf(policy));
  const documents = new Documents();
  const navigationOf = (url: string) => documents.take(url);
  const initiators = new Initiators(activity);
  const provenanceOf = (method: string, url: string) => initiators.take(method, url);
  let lookout: Lookout | undefined;
  const gate: RequestGate = async (request) => {
    const source = await lookout?.sourceOf(request);
    return options.gate(request, source && concealer.page(source));
  };
  const proxy = await startProxy({
    gate,
    reach,
    activity,
    concealer,
    log,
    sites,
    navigationOf,
    provenanceOf,
    onLostPage,
  });

  const chromium = await launchChromium({ flags: proxy.flags, headed: options.headed, log }).catch((error) => {
    proxy.close();
    throw error;
  });
  lookout = new Lookout(chromium.connection);
  const renderers = new Renderers(chromium.connection);
  renderers.prepare((renderer) => initiators.watch(renderer.session));
  await Promise.all([documents.watch(chromium.connection.root), renderers.start()]);
  return {
    connection: chromium.connection,
    checkpoint: proxy.checkpoint,
    reach,
    activity,
    concealer,
    examiner: new Examiner(activity, concealer),
    renderers,
    initiators,
    close() {
      // First, so that a page cannot send a last word as it unloads.
      proxy.close();
      return chromium.close();
    },
  };
}

function holdsObjectOf({ objects = [] }: Policy): (text: string) => boolean {
  const values = objects.flatMap(({ fields }) => Object.values(fields).map(String));
  return (text) => values.some((value) => findValue(value, text).length > 0);
}
