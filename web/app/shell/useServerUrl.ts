import { reads } from "../store/reads";

/** The address by which other machines reach this site, which the browser's own may not be. */
export function useServerUrl(): string {
  return reads.useServerQuery(undefined, { refetchOnMountOrArgChange: false }).data?.url ?? location.origin;
}
