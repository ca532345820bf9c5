import type { Format, Lobby, LobbyChange, Mark, Settings } from "@wire";
import { useState } from "react";
import { Disclosure } from "../basics/Card";
import { Checkbox, type Choice, Select, TextField } from "../basics/Field";
import type { Presentation } from "../boards/family";
import { BAD_START_NUMBER, readStartNumber } from "../home/startNumber";
import { count, duration, range } from "../text";
import { FORMAT_NAMES } from "./choices";
import { type TotalTime, totalInBrief, totalInWords, totalOf, USUAL_TOTALS } from "./totalTime";

export type LobbyOptions = Settings & Pick<Lobby, "title" | "listed" | "locked">;

interface SettingsFieldsProps {
  options: LobbyOptions;
  family: Presentation;
  ratable: boolean;
  /** Whether more than two can share one game. */
  table: boolean;
  /** False for a game that two cannot play. */
  tournaments?: boolean;
  /** False once an administrator has unlisted it. */
  listable?: boolean;
  onChange: (change: LobbyChange) => void;
}

const SECONDS = [5, 10, 30, 60, 120, 300, 3600, 86_400].map((seconds) => seconds * 1000);
const BOT_TIMES = [50, 100, 200, 500, 1000, 2000, 5000, 10_000, 60_000];
const GRACES = [0, 100, 250, 500, 1000, 3000];
const MARKS: Choice<Mark | null>[] = [
  { value: null, label: "X when moving first" },
  { value: "x", label: "Always X" },
  { value: "o", label: "Always O" },
];

/** The API allows any amount, so one that was set there joins the usual ones. */
function amounts(
  usual: readonly number[],
  current: number | null,
  label: (amount: number) => string,
): Choice<number>[] {
  return [...new Set(current === null ? usual : [...usual, current])]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: label(value) }));
}

/** A rated game may not have more random moves than are usual, since they could decide it. */
function openingChoices(usual: number, { rated, opening_plies }: Settings): Choice<number | null>[] {
  const most = rated ? usual : 2 * usual;
  const label = (plies: number) => (plies === 0 ? "Never" : count(plies, "move"));
  return [{ value: null, label: "In rated games of bots" }, ...amounts(range(most + 1), opening_plies, label)];
}

/** Time by the move, or one of the totals. One that was set through the API joins the usual ones. */
function ClockSelect({ options, onChange }: Pick<SettingsFieldsProps, "options" | "onChange">) {
  const current = totalOf(options);
  const usual = current && USUAL_TOTALS.find((total) => totalInBrief(total) === totalInBrief(current));
  const totals = current && !usual ? [...USUAL_TOTALS, current] : USUAL_TOTALS;
  const choose = (brief: string | null) => {
    const total = totals.find((it) => totalInBrief(it) === brief);
    // The house moves for the late only when time goes by the move.
    onChange(total ? { ...total, on_timeout: "lose" } : { total_time_ms: null, increment_ms: 0 });
  };
  const choice = (total: TotalTime) => ({ value: totalInBrief(total), label: totalInBrief(total) });
  return (
    <Select<string | null>
      label="Time for the whole game"
      hint={current ? `Each player has ${totalInWords(current)}.` : undefined}
      value={current && totalInBrief(current)}
      choices={[{ value: null, label: "No total" }, ...totals.map(choice)]}
      onChange={choose}
    />
  );
}

export function SettingsFields({
  options,
  family,
  ratable,
  table,
  tournaments = true,
  listable = true,
  onChange,
}: SettingsFieldsProps) {
  const formats: Choice<Format | null>[] = [
    { value: null, label: table ? "One table" : "Round robin, if more than two" },
    ...(Object.keys(FORMAT_NAMES) as Format[]).map((value) => ({ value, label: FORMAT_NAMES[value] })),
  ];
  const { opening, openingPlies } = family;
  const isByTheMove = !options.total_time_ms;
  return (
    <>
      <div className="fields">
        <Typed
          label="Games a match"
          numeric
          value={String(options.games)}
          onCommit={(games) => onChange({ games: Number(games) || 1 })}
        />
        {tournaments && (
          <Select
            label="Tournament format"
            value={options.format}
            choices={formats}
            onChange={(format) => onChange({ format })}
          />
        )}
        <ClockSelect options={options} onChange={onChange} />
        {isByTheMove && (
          <>
            <Select
              label="A person's time a move"
              value={options.move_time_ms}
              choices={[{ value: null, label: "No clock" }, ...amounts(SECONDS, options.move_time_ms, duration)]}
              onChange={(move_time_ms) => onChange({ move_time_ms })}
            />
            <Select
              label="A bot's time a move"
              value={options.bot_move_time_ms}
              choices={amounts(BOT_TIMES, options.bot_move_time_ms, duration)}
              onChange={(bot_move_time_ms) => onChange({ bot_move_time_ms })}
            />
          </>
        )}
        <Checkbox
          label="Locked"
          hint="Nobody new can join."
          checked={options.locked}
          onChange={(locked) => onChange({ locked })}
        />
        <Checkbox
          label="Listed"
          hint={listable ? "Anyone can find it and watch." : "An administrator has ruled this out."}
          disabled={!listable}
          checked={options.listed}
          onChange={(listed) => onChange({ listed })}
        />
      </div>
      <Disclosure title="More settings">
        <div className="fields">
          <Typed label="Title" value={options.title} onCommit={(title) => onChange({ title })} />
          {family.marked && (
            <Select
              label="The host's mark"
              value={options.mark}
              choices={MARKS}
              onChange={(mark) => onChange({ mark })}
            />
          )}
          {opening && (
            <Typed
              label={opening.label}
              numeric
              objection={(typed) => (typed && !readStartNumber(typed) ? BAD_START_NUMBER : null)}
              placeholder="Random"
              hint="Choosing one makes the games practice."
              value={options.opening[0]?.slice(opening.entry("").length) ?? ""}
              onCommit={(typed) => onChange({ opening: typed ? [opening.entry(readStartNumber(typed) ?? typed)] : [] })}
            />
          )}
          {openingPlies && options.opening.length === 0 && (
            <Select
              label="Random openings"
              hint="Each pair of games opens with the same random moves, so that bots do not repeat one game."
              value={options.opening_plies}
              choices={openingChoices(openingPlies, options)}
              onChange={(opening_plies) => onChange({ opening_plies })}
            />
          )}
          {tournaments && (
            <Select
              label="Matches at once"
              value={options.concurrency}
              choices={[
                { value: null, label: "No limit" },
                ...amounts([1, 2, 4, 8, 16, 32], options.concurrency, String),
              ]}
              onChange={(concurrency) => onChange({ concurrency })}
            />
          )}
          <Select
            label="Grace for the network"
            value={options.grace_ms}
            choices={amounts(GRACES, options.grace_ms, duration)}
            onChange={(grace_ms) => onChange({ grace_ms })}
          />
        </div>
        {tournaments && (
          <Checkbox
            label="Pace the rounds"
            hint="Each round of a tournament waits for you."
            checked={options.paced}
            onChange={(paced) => onChange({ paced })}
          />
        )}
        {isByTheMove && (
          <Checkbox
            label="Move for whoever runs out of time"
            hint="Instead of a loss. Not in tournaments or rated games."
            checked={options.on_timeout === "auto"}
            onChange={(auto) => onChange({ on_timeout: auto ? "auto" : "lose" })}
          />
        )}
        {ratable && (
          <Checkbox
            label="Rated"
            hint="Counts for the rankings. For accounts and their bots only."
            checked={options.rated}
            onChange={(rated) => onChange({ rated })}
          />
        )}
      </Disclosure>
    </>
  );
}

interface TypedProps {
  label: string;
  value: string;
  numeric?: boolean;
  placeholder?: string;
  hint?: string;
  /** Why this text will not do, if it will not. */
  objection?: (text: string) => string | null;
  onCommit: (value: string) => void;
}

/** Reports its text on Enter or on leaving, since half of a number is no setting. */
function Typed({ value, numeric, objection, onCommit, ...field }: TypedProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const [error, setError] = useState<string | null>(null);
  const commit = () => {
    const fault = draft === null ? null : (objection?.(draft) ?? null);
    setError(fault);
    if (fault) return;
    if (draft !== null && draft !== value) onCommit(draft.trim());
    setDraft(null);
  };
  return (
    <TextField
      {...field}
      inputMode={numeric ? "numeric" : undefined}
      error={error}
      maxLength={80}
      value={draft ?? value}
      onChange={(text) => setDraft(numeric ? text.replace(/\D/g, "") : text)}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && commit()}
    />
  );
}
