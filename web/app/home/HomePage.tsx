import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Link } from "@ui/basics/Link";
import { FAMILIES } from "@ui/boards/families";
import type { Family } from "@ui/boards/family";
import { FamilyCard } from "@ui/home/FamilyCard";
import { ScriptShelf } from "@ui/home/ScriptShelf";
import { forOwnSystem } from "@ui/system";
import type { ScriptInfo } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { GamesInPlay } from "../follow/GamesInPlay";
import { OwnLobbies } from "../follow/OwnLobbies";
import { LiveBoard } from "../game/LiveBoard";
import { useAction } from "../hooks/useAction";
import { useTitle } from "../hooks/usePage";
import { useOffered } from "../hooks/useRulesets";
import { reads } from "../store/reads";
import { useMe } from "../store/store";
import { createMatch, playHouse } from "./begin";
import { CodeForm } from "./CodeForm";
import { PlayDialog } from "./PlayDialog";
import { QuickMatchCard } from "./QuickMatchCard";
import "./HomePage.css";

export default function HomePage() {
  useTitle("");
  const navigate = useNavigate();
  const me = useMe();
  const { run, busy } = useAction();
  const [chosen, setChosen] = useState<Family | ScriptInfo | null>(null);
  const { scripts } = useOffered();
  const go = (begin: () => Promise<string>) => () => run(async () => navigate(await begin()));
  return (
    <>
      <div className="hero">
        <div>
          <h1>
            Pull up a chair. <br />
            Or send your program.
          </h1>
          <p className="muted">Play a friend, the house, or a bot you wrote this afternoon.</p>
        </div>
        <CodeForm />
      </div>
      {me && <GamesInPlay player={me.id} mostCasual={2} />}
      <div className="family-cards">
        {FAMILIES.map((family) => {
          const { ruleset } = family.variants[0];
          return (
            <FamilyCard
              key={ruleset}
              family={family}
              busy={busy}
              onPlay={go(() => playHouse({ ruleset }, { level: "medium", opponents: 1, seat: 0 }))}
              onCreate={go(() => createMatch({ ruleset }))}
              onOptions={() => setChosen(family)}
            />
          );
        })}
      </div>
      <ScriptShelf scripts={scripts} onChoose={setChosen} />
      {me && <OwnLobbies key={me.id} most={3} />}
      <div className="columns level">
        <QuickMatchCard />
        <Card title="Bring a bot" aside={<Link href="/write-a-bot">How it works</Link>}>
          <p className="muted">Any language. It reads a position and prints a move.</p>
          <CodeBlock shell label="the first commands">
            {forOwnSystem('parlor new-bot --lang python\nparlor connect "kitten sky lamp" "python3 bot.py"')}
          </CodeBlock>
        </Card>
      </div>
      <PlayingNow />
      {chosen && <PlayDialog game={chosen} onClose={() => setChosen(null)} />}
    </>
  );
}

function PlayingNow() {
  const { data } = reads.useListedInfiniteQuery(undefined, { pollingInterval: 10_000 });
  const playing = data?.pages[0]?.filter((lobby) => lobby.playing).slice(0, 8) ?? [];
  if (playing.length === 0) return null;
  return (
    <Card title="Playing now" aside={<Link href="/watch">See all</Link>}>
      <div className="mini-boards">
        {playing.map(({ id, game }) => game && <LiveBoard key={id} id={game} href={`/watch/${id}`} />)}
      </div>
    </Card>
  );
}
