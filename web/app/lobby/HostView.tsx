import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { familyOf } from "@ui/boards/families";
import { FORMAT_NAMES } from "@ui/lobby/choices";
import { SettingsFields } from "@ui/lobby/SettingsFields";
import { count, duration, listed } from "@ui/text";
import type { Format, Lobby, Member, RulesetInfo, Settings } from "@wire";
import { type ReactNode, useState } from "react";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { CloseButton } from "./CloseButton";
import { isLive } from "./contest";
import { HostLinkButton } from "./HostLink";
import { estimate, formatFor, usualLineup } from "./lineup";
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

/** The lobby as its host sees it. `children` go above the settings. */
export function HostView({ lobby, info, children }: { lobby: Lobby; info: RulesetInfo; children: ReactNode }) {
  const { run, busy } = useAction();
  const { options, change, allSaved } = useOptions(lobby);
  const [picks, setPicks] = useState<Record<string, boolean>>({});

  const usual = usualLineup(lobby, info.most_seats);
  const players = lobby.players.filter((player) => picks[player.id] ?? usual.includes(player));
  const ids = players.map((player) => player.id);
  const seated = lobby.players.some((player) => player.id === lobby.host.id);
  const [challenger] = !seated && lobby.players.length === 1 ? lobby.players : [];
  const format = formatFor(players.length, options.format, info.most_seats);
  const ready = players.length >= info.fewest_seats;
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
        <PlayersCard lobby={lobby} lineup={idle && lobby.players.length > 2 ? { ids, onToggle } : undefined}>
          {!seated && <SeatForm codeOrId={lobby.id} />}
          <HousePicker action="Add the house" onPick={(level) => lobbies.addHouse(lobby.id, level)} />
        </PlayersCard>
      </div>
      <div className="stack">
        {idle && (
          <Card title={ready || challenger ? "Ready when you are" : "Waiting for players"}>
            <p className="muted">
              {challenger
                ? `Play ${challenger.name} yourself, or wait for another to join.`
                : ready
                  ? plan(format, players, options, lobby)
                  : "Share the code, take a seat, or add the house."}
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
            family={familyOf(lobby.ruleset)}
            ratable={info.ratable}
            table={info.most_seats > 2}
            onChange={change}
          />
          <div className="row">
            <HostLinkButton lobby={lobby} />
            <CloseButton lobby={lobby} />
          </div>
        </Card>
        {lobby.contest && <ResultsCard lobby={lobby.id} latest={lobby.contest} />}
      </div>
    </div>
  );
}
