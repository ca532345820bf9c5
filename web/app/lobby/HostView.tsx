import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { familyOf } from "@ui/boards/families";
import { openingPliesOf } from "@ui/boards/script";
import { seatsText, seatsTwo } from "@ui/game/scriptFacts";
import { FORMAT_NAMES } from "@ui/lobby/choices";
import { SettingsFields } from "@ui/lobby/SettingsFields";
import { count, duration, listed } from "@ui/text";
import type { Format, Lobby, Member, Settings } from "@wire";
import { type ReactNode, useState } from "react";
import { HowToPlay } from "../game/HowToPlay";
import { useAction } from "../hooks/useAction";
import { type Terms, useScript } from "../hooks/useRulesets";
import { lobbies } from "../net/commands";
import { CloseButton } from "./CloseButton";
import { isLive } from "./contest";
import { HostLinkButton } from "./HostLink";
import { estimate, formatFor, mayStart, usualLineup } from "./lineup";
import { HousePicker, PlayersCard } from "./PlayersCard";
import { ResultsCard } from "./ResultsCard";
import { SeatForm } from "./SeatForm";
import { useOptions } from "./useOptions";

function plan(format: Format | null, players: Member[], settings: Settings, lobby: Lobby): string {
  if (!format) return `${listed(players.map((player) => player.name))}: ${count(settings.games, "game")}.`;
  const { rounds, matches, ms } = estimate(format, players, settings, familyOf(lobby.ruleset).typicalMoves);
  const size = `${format === "double-elimination" ? "about " : ""}${count(matches, "match", "matches")} in ${count(rounds, "round")}`;
  return `${FORMAT_NAMES[format]} of ${players.length}: ${size}. About ${duration(ms)} if every move takes its full time.`;
}

function advice(lobby: Lobby, seats: Terms, isCrowded: boolean): string {
  const step = isCrowded ? "Untick those who are to sit out." : "Share the code, take a seat, or add the house.";
  return lobby.script ? `This game takes ${seatsText(seats)}. ${step}` : step;
}

/** The lobby as its host sees it. `children` go above the settings. */
export function HostView({ lobby, info, children }: { lobby: Lobby; info: Terms; children: ReactNode }) {
  const { run, busy } = useAction();
  const { options, change, allSaved } = useOptions(lobby);
  const [picks, setPicks] = useState<Record<string, boolean>>({});

  const family = familyOf(lobby.ruleset);
  const script = useScript(lobby).data;

  const usual = usualLineup(lobby, info.most_seats);
  const players = lobby.players.filter((player) => picks[player.id] ?? usual.includes(player));
  const ids = players.map((player) => player.id);
  const seated = lobby.players.some((player) => player.id === lobby.host.id);
  const [challenger] = !seated && lobby.players.length === 1 && seatsTwo(info) ? lobby.players : [];
  const format = seatsTwo(info) ? formatFor(players.length, options.format, info.most_seats) : null;
  const ready = mayStart(players.length, info);
  const isCrowded = !ready && players.length > info.most_seats;
  const hasChoice = lobby.players.length > Math.min(info.most_seats, 2);
  const idle = !isLive(lobby.contest);

  // With no players named, the server passes the first move on from one start to the next.
  const start = async (chosen?: string[]) => {
    await allSaved();
    await lobbies.start(lobby.id, { players: chosen });
  };
  const challenge = async (opponent: Member) => {
    await lobbies.join(lobby.id);
    await start([lobby.host.id, opponent.id]);
  };
  const onToggle = (id: string) => setPicks({ ...picks, [id]: !ids.includes(id) });

  return (
    <div className="columns">
      <div className="stack">
        {children}
        <PlayersCard lobby={lobby} lineup={idle && hasChoice ? { ids, onToggle } : undefined}>
          {!seated && <SeatForm codeOrId={lobby.id} />}
          <HousePicker action="Add the house" onPick={(level) => lobbies.addHouse(lobby.id, level)} />
        </PlayersCard>
      </div>
      <div className="stack">
        {idle && (
          <Card
            title={ready || challenger ? "Ready when you are" : isCrowded ? "Too many players" : "Waiting for players"}
          >
            <p className="muted">
              {challenger
                ? `Play ${challenger.name} yourself, or wait for another to join.`
                : ready
                  ? plan(format, players, options, lobby)
                  : advice(lobby, info, isCrowded)}
            </p>
            <div className="row">
              {challenger && (
                <Button variant="primary" busy={busy} onClick={() => run(() => challenge(challenger))}>
                  Play {challenger.name}
                </Button>
              )}
              {(ready || !challenger) && (
                <Button
                  variant={challenger ? "plain" : "primary"}
                  busy={busy}
                  disabled={!ready}
                  onClick={() => run(() => start(ids.length < lobby.players.length ? ids : undefined))}
                >
                  {format ? "Start tournament" : "Start match"}
                </Button>
              )}
            </div>
          </Card>
        )}
        <Card title="Settings" aside={!idle && <span className="muted small">For the next start</span>}>
          <SettingsFields
            options={options}
            family={script ? { ...family, openingPlies: openingPliesOf(script) } : family}
            ratable={info.ratable}
            table={info.most_seats > 2}
            tournaments={seatsTwo(info)}
            listable={!lobby.sanction}
            onChange={change}
          />
          <div className="row">
            <HostLinkButton lobby={lobby} />
            <CloseButton lobby={lobby} />
          </div>
        </Card>
        {lobby.script && <HowToPlay of={lobby} open />}
        {lobby.contest && <ResultsCard lobby={lobby.id} latest={lobby.contest} />}
      </div>
    </div>
  );
}
