import type { Language, LeagueChange, LeagueSettings } from "@wire";
import { useState } from "react";
import { Disclosure } from "../basics/Card";
import { Checkbox, type Choice, TextField } from "../basics/Field";
import { AMOUNTS, type AmountName } from "./amounts";
import { Checklist } from "./Checklist";
import { DeadlineField } from "./DeadlineField";
import { LANGUAGE_NAMES } from "./figures";
import { OPPONENTS_WORDING } from "./opponents";
import { type SeatRange, SeatsField } from "./SeatsField";

const LANGUAGES = Object.entries(LANGUAGE_NAMES).map(([value, label]) => ({ value: value as Language, label }));

interface LeagueFieldsProps {
  settings: LeagueSettings;
  /** The house's levels, and the staff's own good entries. */
  opponents: readonly Choice<string>[];
  seats: SeatRange | undefined;
  /** The final has begun, so whatever could change the marks is left out. */
  isFrozen: boolean;
  onChange: (change: LeagueChange) => void;
}

export function LeagueFields({ settings, opponents, seats, isFrozen, onChange }: LeagueFieldsProps) {
  // An emptied field is no number, and must not be filled in again.
  const [typed, setTyped] = useState<Partial<Record<AmountName, string>>>({});
  const amount = (name: AmountName) => (
    <TextField
      {...AMOUNTS[name]}
      type="number"
      required
      value={typed[name] ?? settings[name]}
      onChange={(text) => {
        setTyped({ ...typed, [name]: text });
        onChange({ [name]: Number(text) });
      }}
    />
  );
  return (
    <>
      <div className="fields">
        <TextField label="Title" maxLength={80} value={settings.title} onChange={(title) => onChange({ title })} />
        {!isFrozen && (
          <DeadlineField value={settings.deadline_at} onChange={(deadline_at) => onChange({ deadline_at })} />
        )}
      </div>
      {!isFrozen && (
        <>
          <Checklist
            {...OPPONENTS_WORDING}
            choices={opponents}
            value={settings.against}
            onChange={(against) => onChange({ against })}
          />
          <div className="fields">
            {amount("move_time_ms")}
            {amount("team_size")}
          </div>
        </>
      )}
      <div className="fields">
        {amount("submissions_a_day")}
        {amount("challenges_a_day")}
      </div>
      <Checkbox
        label="Show the names of teams"
        hint="Otherwise members see other teams only by number."
        checked={settings.show_names}
        onChange={(show_names) => onChange({ show_names })}
      />
      <Checkbox
        label="Stay open for practice after the final"
        hint="Uploads and the ladder go on, and do not change the marks."
        checked={settings.practice}
        onChange={(practice) => onChange({ practice })}
      />
      {!isFrozen && (
        <Disclosure title="Languages, memory and numbers of games">
          <Checklist
            label="Languages"
            hint="With none ticked, any language is taken."
            choices={LANGUAGES}
            value={settings.languages}
            onChange={(languages) => onChange({ languages })}
          />
          <div className="fields">
            <SeatsField allowed={seats} value={settings.seats} onChange={(seats) => onChange({ seats })} />
            {amount("memory_mib")}
            {amount("ladder_games")}
            {amount("final_games")}
            {amount("final_games_against")}
          </div>
        </Disclosure>
      )}
    </>
  );
}
