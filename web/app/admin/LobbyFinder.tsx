import { skipToken } from "@reduxjs/toolkit/query";
import { Items } from "@ui/admin/Items";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { TextField } from "@ui/basics/Field";
import { PlayerName } from "@ui/game/PlayerName";
import type { Lobby } from "@wire";
import { type SubmitEvent, useState } from "react";
import { useSearchParams } from "react-router";
import { isLive } from "../lobby/contest";
import { Loaded } from "../shell/Loaded";
import { useMe } from "../store/store";
import { LobbyItem } from "./LobbyItem";
import { lobbyReference } from "./lobbyReference";
import { managePath } from "./paths";
import { adminReads } from "./reads";

/** Finds any lobby, listed or not. The address keeps only its code or id, since a link may carry a host's key. */
export function LobbyFinder() {
  const [params, setParams] = useSearchParams();
  const [typed, setTyped] = useState("");
  const game = params.get("game");
  const lobby = params.get("lobby");
  const find = (event: SubmitEvent) => {
    event.preventDefault();
    setParams({ ...lobbyReference(typed) });
  };
  return (
    <Card>
      <form onSubmit={find}>
        <TextField
          label="Find any lobby"
          hint="By its three words, its id, or a link to it or to one of its games."
          autoCapitalize="none"
          autoComplete="off"
          spellCheck={false}
          value={typed}
          onChange={setTyped}
          action={<Button type="submit">Find</Button>}
        />
      </form>
      {lobby && <FoundLobby key={lobby} codeOrId={lobby} />}
      {game && <LobbyOfGame key={game} id={game} />}
    </Card>
  );
}

function LobbyOfGame({ id }: { id: string }) {
  const read = adminReads.useGameQuery({ id, reader: useMe()?.id });
  return (
    <Loaded what="game" read={read}>
      {(game) => <FoundLobby codeOrId={game.lobby} />}
    </Loaded>
  );
}

function FoundLobby({ codeOrId }: { codeOrId: string }) {
  const first = adminReads.useLobbyQuery(codeOrId);
  // Closing a lobby frees its code, so once found it is followed by its id.
  const latest = adminReads.useLobbyQuery(first.data?.id ?? skipToken);
  return (
    <Loaded what="lobby" read={{ ...first, data: latest.data ?? first.data }}>
      {(lobby) => (
        <Items label="Found">
          <LobbyItem lobby={{ ...lobby, players: lobby.players.length, playing: isLive(lobby.contest) }}>
            <People lobby={lobby} />
          </LobbyItem>
        </Items>
      )}
    </Loaded>
  );
}

/** The way to the page of each person or bot in a lobby. */
function People({ lobby: { host, host_deleted, players } }: { lobby: Lobby }) {
  const others = players.filter(({ id, house }) => !house && id !== host.id);
  const people = host_deleted ? others : [host, ...others];
  return (
    <p className="row small">
      {people.map((player) => (
        <PlayerName key={player.id} player={player} href={managePath(player.id)} />
      ))}
    </p>
  );
}
