import { Card } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { Form } from "@ui/basics/Form";
import { Check } from "@ui/league/Check";
import { LeagueFields } from "@ui/league/LeagueFields";
import { HOUSE_OPPONENTS } from "@ui/league/opponents";
import { Versions } from "@ui/league/Versions";
import type { Entry, League, LeagueChange, LeagueSettings, Team } from "@wire";
import { useState } from "react";
import { ActionButtons, useAsk } from "../../admin/Actions";
import type { Action } from "../../admin/action";
import { useTerms } from "../../hooks/useRulesets";
import { request } from "../../net/http";
import { toasted } from "../../store/messages";
import { useAppDispatch } from "../../store/store";
import { apiPath, pagePath } from "../paths";
import { Uploader } from "../Uploader";
import { useLeague } from "../useLeague";
import { useReread } from "../useReread";
import { useTeam } from "../useTeam";
import { isOverdue } from "../wording";
import { type SettingsDraft, UnsavedNotice } from "./SettingsDraft";
import { useTeams } from "./useTeams";

const FINAL_IS_FINAL =
  "Entries freeze, apart from those of teams with an extension, and the final is played for the marks. This cannot be undone.";

function startFinal(question: string, moveDeadline: () => Promise<unknown>): Action {
  return {
    label: "Start the final",
    question,
    consequence: FINAL_IS_FINAL,
    isHarsh: true,
    async run() {
      await moveDeadline();
      return "The deadline has passed.";
    },
  };
}

const change = (league: League, edits: LeagueChange) => request<League>("PATCH", apiPath(league), edits);

export function SettingsPage({ draft }: { draft: SettingsDraft }) {
  const { league } = useLeague();
  const staffTeam = useTeam(league.code, useTeams().staffTeam?.id).data;
  if (league.state !== "open") return <SettingsCard own={[]} draft={draft} />;
  return (
    <div className="columns league-settings">
      <SettingsCard own={staffTeam?.entries ?? []} draft={draft} />
      <div className="stack">
        <OpponentsCard staffTeam={staffTeam} />
        {/* Starting it again would only move the deadline later. */}
        {!isOverdue(league) && <FinalCard draft={draft} />}
      </div>
    </div>
  );
}

function SettingsCard({ own, draft }: { own: Entry[]; draft: SettingsDraft }) {
  const { league, skewMs } = useLeague();
  const dispatch = useAppDispatch();
  const ask = useAsk();
  const reread = useReread();
  const terms = useTerms(league);
  const { edits } = draft;
  const [saved, setSaved] = useState(league);
  // Until the next read, the answer to a save is the newer.
  const latest = saved.now > league.now ? saved : league;
  const isFrozen = league.state !== "open";
  const ownChoices = own
    .filter(({ state }) => state === "ready")
    .map(({ id, version, file_name }) => ({ value: id, label: `${file_name}, version ${version}` }));

  const save = async () => {
    setSaved(await change(league, edits));
    draft.clear();
    reread();
  };
  const submit = async () => {
    const { deadline_at } = edits;
    const endsNow = typeof deadline_at === "number" && deadline_at <= Date.now() + skewMs;
    if (endsNow) return ask(startFinal("That deadline has passed. Start the final?", save));
    await save();
    dispatch(toasted({ tone: "info", text: "The settings are saved." }));
  };
  return (
    <Card title="Settings">
      {isFrozen && <Notice>The final has begun, so only what cannot change the marks is left to set.</Notice>}
      <Form action="Save the settings" onSubmit={submit}>
        <LeagueFields
          key={draft.round}
          settings={{ ...latest, ...edits } as LeagueSettings}
          opponents={[...HOUSE_OPPONENTS, ...ownChoices]}
          seats={terms.data}
          isFrozen={isFrozen}
          onChange={draft.edit}
        />
        <UnsavedNotice draft={draft} />
      </Form>
    </Card>
  );
}

function OpponentsCard({ staffTeam }: { staffTeam: Team | undefined }) {
  const { league, seats } = useLeague();
  const newest = staffTeam?.entries[0];
  return (
    <Card title="Your own opponents">
      <p className="muted">Once a bot of yours has passed its check, you can tick it among the fixed opponents.</p>
      <Uploader isOpponent label="Drop an opponent here" />
      {newest && (
        <>
          <Check entry={newest} />
          <Versions
            team={{ ...staffTeam, entry: null }}
            opponents={league.opponents}
            isSolo={seats === 1}
            hrefOf={({ id }) => pagePath(league, "entry", id)}
          />
        </>
      )}
    </Card>
  );
}

function FinalCard({ draft }: { draft: SettingsDraft }) {
  const { league, skewMs } = useLeague();
  const endNow = () => change(league, { deadline_at: Date.now() + skewMs });
  return (
    <Card title="The final">
      <p className="muted">It begins by itself at the deadline, and gives the marks. You can also begin it now.</p>
      {draft.isEmpty ? (
        <div className="row">
          <ActionButtons actions={[startFinal("Start the final now?", endNow)]} />
        </div>
      ) : (
        <p>Save or discard your changes to the settings first.</p>
      )}
    </Card>
  );
}
