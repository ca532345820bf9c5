import type { Lobby } from "@wire";
import { Navigate, useParams } from "react-router";
import { useLobby } from "../hooks/useLive";
import { useNumberParam } from "../hooks/useNumberParam";
import { contestPath, isLive, isTournament } from "../lobby/contest";
import { Loaded } from "../shell/Loaded";
import { ContestView } from "./ContestView";
import { useContest } from "./useContest";
import "./TournamentPage.css";

/** The page that each contest keeps for good, a single match too. */
export default function TournamentPage() {
  const read = useLobby(useParams().lobby);
  const number = useNumberParam("contest");
  return (
    <Loaded page what="tournament" read={read}>
      {(lobby) =>
        number ? <Numbered key={number} lobby={lobby} number={number} /> : <Navigate replace to={latestPath(lobby)} />
      }
    </Loaded>
  );
}

/** An address with no number gets that of the latest contest, so that a new start cannot take the page away. */
function latestPath({ id, contest }: Lobby): string {
  const hasPage = contest && (isTournament(contest) || !isLive(contest));
  return hasPage ? contestPath(id, contest.number) : `/watch/${id}`;
}

function Numbered({ lobby, number }: { lobby: Lobby; number: number }) {
  return (
    <Loaded page what="contest" read={useContest(lobby, number)}>
      {(contest) => <ContestView lobby={lobby} contest={contest} />}
    </Loaded>
  );
}
