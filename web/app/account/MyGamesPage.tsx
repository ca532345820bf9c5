import { LinkButton } from "@ui/basics/Button";
import { EmptyState, Notice } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { GamesInPlay } from "../follow/GamesInPlay";
import { OwnLobbies } from "../follow/OwnLobbies";
import { useTitle } from "../hooks/usePage";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { GameHistory } from "./GameHistory";

export default function MyGamesPage() {
  useTitle("My games");
  const me = useMe();
  if (!me) {
    return (
      <EmptyState
        page
        title="No games in this browser"
        action={
          <LinkButton variant="primary" href="/account">
            Go to sign-in
          </LinkButton>
        }
      >
        Sign in to find the games that you played elsewhere.
      </EmptyState>
    );
  }
  return (
    <>
      <PageHeading title="My games" actions={<LinkButton href={`/players/${me.id}`}>Your profile</LinkButton>}>
        Those that wait for you come first.
      </PageHeading>
      {!hasAccount(me) && (
        <Notice
          action={
            <LinkButton small href="/account">
              Sign up
            </LinkButton>
          }
        >
          As a guest, you can reach these games from this browser only.
        </Notice>
      )}
      <GamesInPlay player={me.id} />
      <OwnLobbies key={me.id} />
      <GameHistory own player={me.id} title="All your games" />
    </>
  );
}
