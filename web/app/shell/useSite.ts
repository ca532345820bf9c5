import type { SiteInfo } from "@wire";
import { reads } from "../store/reads";

/** What the site calls itself, and who may come in. `Shell` keeps it fresh. Nothing, until the server has said. */
export function useSite(): SiteInfo | undefined {
  return reads.useServerQuery(undefined, { refetchOnMountOrArgChange: false }).data?.site;
}
