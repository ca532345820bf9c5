import type { OwnLobby } from "@wire";
import { reads } from "../store/reads";
import { useAppSelector, useMe } from "../store/store";

/** The socket says nothing when others join a lobby or its host closes it. */
const READ_AGAIN_MS = 15_000;

const { useOwnLobbiesQuery } = reads.injectEndpoints({
  endpoints: (build) => ({
    // The number is not sent. The list is read again whenever it changes.
    ownLobbies: build.query<OwnLobby[], number>({ query: () => "me/lobbies" }),
  }),
});

/** The open lobbies that the visitor hosts or sits in. */
export function useOwnLobbies(): OwnLobby[] {
  const me = useMe();
  const changes = useAppSelector((state) => state.following.lobbyChanges);
  const { data = [] } = useOwnLobbiesQuery(changes, { pollingInterval: READ_AGAIN_MS, skip: !me });
  return data;
}
