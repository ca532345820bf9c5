import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Heading } from "./Heading";
import { LobbyFinder } from "./LobbyFinder";
import { LobbyItem } from "./LobbyItem";
import { PagedList } from "./PagedList";
import { adminReads } from "./reads";

export function LobbiesPage() {
  const read = adminReads.useListedInfiniteQuery();
  return (
    <>
      <Heading title="Lobbies">Take a lobby off the public list, remove its title, or close it.</Heading>
      <LobbyFinder />
      <Card title="On the public list">
        <PagedList what="listed lobbies" read={read} empty={<EmptyState title="No lobby is listed" />}>
          {(lobby) => (
            <LobbyItem
              key={lobby.id}
              lobby={{ ...lobby, host: { name: lobby.host, guest: lobby.host_guest }, listed: true, finished: false }}
            />
          )}
        </PagedList>
      </Card>
    </>
  );
}
