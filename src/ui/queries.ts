import { QueryClient } from "@tanstack/react-query";

/**
 * The server is on this machine, so a request is worth making with no network and a failure is not worth retrying.
 * Files change behind the workbench's back, so an answer is dropped with the last component that shows it.
 */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, gcTime: 0, refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});
