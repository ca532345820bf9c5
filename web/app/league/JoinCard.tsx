import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { STATE_NAMES } from "@ui/league/figures";
import { zonedMoment } from "@ui/league/times";
import type { LeagueSummary } from "@wire";
import { useState } from "react";
import { useLocation, useNavigate, useSearchParams } from "react-router";
import { signInPath } from "../account/returning";
import { request } from "../net/http";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { JOINED_WITH_ID } from "./ClassListNotice";
import { apiPath, pagePath } from "./paths";
import { useReread } from "./useReread";
import { leagueName } from "./wording";

/** What a league is, and the way in, for someone who is not in it. */
export function JoinCard({ league, wasIn }: { league: LeagueSummary; wasIn: boolean }) {
  const { pathname, search } = useLocation();
  const isSignedIn = hasAccount(useMe());
  const { deadline_at } = league;
  return (
    <div className="narrow stack">
      <PageHeading eyebrow={`${titleOf(league)} · ${STATE_NAMES[league.state]}`} title={leagueName(league)}>
        Upload a bot, and it plays the others day and night on a ladder.{" "}
        {deadline_at !== null && `Deadline: ${zonedMoment(deadline_at)}.`}
      </PageHeading>
      {wasIn && <Notice tone="warn">You are no longer in this league. If that is a surprise, ask its staff.</Notice>}
      <Card title="Join this league">
        {isSignedIn ? (
          <JoinForm league={league} />
        ) : (
          <>
            <p className="muted">A league takes an account, which keeps your code and your results.</p>
            <LinkButton variant="primary" href={signInPath(pathname + search)}>
              Sign in to join
            </LinkButton>
          </>
        )}
      </Card>
    </div>
  );
}

function JoinForm({ league }: { league: LeagueSummary }) {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const reread = useReread();
  const [key, setKey] = useState(params.get("team") ?? "");
  const [studentId, setStudentId] = useState("");
  const join = async () => {
    // People paste the whole link as often as the key.
    const team_key = key.replace(/^.*[?&]team=/, "").trim() || undefined;
    const student_id = studentId.trim() || undefined;
    await request("POST", apiPath(league, "join"), { team_key, student_id });
    navigate(pagePath(league), { replace: true, state: student_id && JOINED_WITH_ID });
    reread();
  };
  return (
    <Form action={key.trim() ? "Join the team" : "Join"} onSubmit={join}>
      <TextField
        label="Student id"
        hint="Optional. It finds you on the class list, and stands beside your name in the marks."
        maxLength={80}
        autoComplete="off"
        value={studentId}
        onChange={setStudentId}
      />
      {(league.team_size > 1 || params.has("team")) && (
        <TextField
          label="Team key"
          hint="From a teammate's link. Leave it empty to begin a team of your own."
          autoCapitalize="none"
          autoComplete="off"
          spellCheck={false}
          value={key}
          onChange={setKey}
        />
      )}
    </Form>
  );
}
