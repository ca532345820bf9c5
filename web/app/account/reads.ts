import type { Device, Me } from "@wire";
import { reads } from "../store/reads";

/** What only the account's pages read. It loads with them. */
export const accountReads = reads.injectEndpoints({
  endpoints: (build) => ({
    devices: build.query<Device[], void>({ query: () => "me/devices" }),
    inviteIsGood: build.query<true, string>({
      query: (key) => `invites/${encodeURIComponent(key)}`,
      transformResponse: () => true as const,
    }),
    resetOwner: build.query<Me, string>({ query: (key) => ["password-reset/check", { key }] }),
  }),
});
