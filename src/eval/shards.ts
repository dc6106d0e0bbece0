import { z } from "zod";
import { InputError } from "../core/errors.ts";

/** One of `of` equal parts of a batch, counted from 1. */
export const Shard = z.object({ index: z.int().positive(), of: z.int().positive() });
export type Shard = z.infer<typeof Shard>;

/** The pieces are dealt out in turn, so that slow neighbours go to different machines. */
export const inShard = <T>(pieces: T[], shard?: Shard): T[] =>
  shard ? pieces.filter((_, place) => place % shard.of === shard.index - 1) : pieces;

interface Found {
  status: string;
  header: { request: { shard?: Shard } };
}

/** A whole set of finished shards from these workspaces. `find` gives a workspace's batches, newest first. */
export function shardsIn<T extends Found>(workspaces: string[], find: (workspace: string) => T[]) {
  const found = workspaces.flatMap((workspace) => {
    const shards = find(workspace).flatMap((batch) => {
      const { shard } = batch.header.request;
      return shard && batch.status === "finished" ? [{ workspace, batch, ...shard }] : [];
    });
    if (shards.length > 0) return shards;
    throw new InputError(
      `${workspace} holds no finished shard of this work. Give the workspace of a shard that had the same input, options and version of Sluice.`,
    );
  });
  const of = found[0]?.of ?? 0;
  return Array.from({ length: of }, (_, place) => {
    const shard = found.find((each) => each.of === of && each.index === place + 1);
    if (!shard) throw new InputError(`Shard ${place + 1}/${of} is missing. Run it, and add its workspace to --merge.`);
    return shard;
  });
}
