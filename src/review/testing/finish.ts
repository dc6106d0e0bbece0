import { inSlices, type Work } from "../work.ts";

export const finish = <T>(work: Work<T>): Promise<T> => inSlices(work, async () => undefined);
