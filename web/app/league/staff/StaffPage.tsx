import { Item, Items } from "@ui/admin/Items";
import { Card } from "@ui/basics/Card";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { PlayerName } from "@ui/game/PlayerName";
import type { League, Player, Profile } from "@wire";
import { useState } from "react";
import { ActionButtons, useAsk } from "../../admin/Actions";
import type { Action } from "../../admin/action";
import { request } from "../../net/http";
import { apiPath } from "../paths";
import { useLeague } from "../useLeague";
import { useTeams } from "./useTeams";

const PROFILE_LINK = /\/players\/([\w-]+)/;
const MOST_SUGGESTED = 8;

function appoint(league: League, { id, name }: Player): Action {
  return {
    label: "Make assistant",
    question: `Make ${name} an assistant?`,
    consequence: "They can then do all that you can in this league, including reading all code and the marks.",
    async run() {
      await request("PUT", apiPath(league, "staff", id));
      return `${name} is on the staff.`;
    },
  };
}

function dismiss(league: League, { id, name }: Player): Action {
  return {
    label: "Remove",
    question: `Take ${name} off the staff?`,
    consequence: "They can no longer change this league, or see other teams' code and marks.",
    isHarsh: true,
    async run() {
      await request("DELETE", apiPath(league, "staff", id));
      return `${name} is off the staff.`;
    },
  };
}

function Person({ player, facts = [], action }: { player: Player; facts?: (string | null)[]; action: Action | null }) {
  return (
    <Item
      title={<PlayerName player={player} href={`/players/${player.id}`} />}
      facts={facts}
      actions={<ActionButtons actions={[action]} />}
    />
  );
}

export function StaffPage() {
  const { league } = useLeague();
  const { staff } = league;
  return (
    <div className="columns">
      <Card title="Staff">
        <Items label="Staff">
          {staff.map((player) => (
            <Person key={player.id} player={player} action={staff.length > 1 ? dismiss(league, player) : null} />
          ))}
        </Items>
      </Card>
      <Card title="Add an assistant">
        <MemberPicker />
        <LinkForm />
      </Card>
    </div>
  );
}

function MemberPicker() {
  const { league } = useLeague();
  const { teams = [] } = useTeams();
  const [typed, setTyped] = useState("");
  const sought = typed.trim().toLowerCase();
  const found = teams
    .flatMap(({ members }) => members)
    .filter(({ name, email }) => `${name} ${email ?? ""}`.toLowerCase().includes(sought))
    .flatMap(({ account, email }) => (account ? { account, email } : []))
    .filter(({ account }) => !league.staff.some(({ id }) => id === account.id));
  return (
    <>
      <TextField
        label="Find a member"
        type="search"
        placeholder="Name or email address"
        autoComplete="off"
        value={typed}
        onChange={setTyped}
      />
      {sought && found.length === 0 && <p className="muted">No member matches.</p>}
      {sought && found.length > 0 && (
        <Items label="Members">
          {found.slice(0, MOST_SUGGESTED).map(({ account, email }) => (
            <Person key={account.id} player={account} facts={[email]} action={appoint(league, account)} />
          ))}
        </Items>
      )}
    </>
  );
}

function LinkForm() {
  const { league } = useLeague();
  const ask = useAsk();
  const [link, setLink] = useState("");
  const lookUp = async () => {
    const [, id] = link.match(PROFILE_LINK) ?? [];
    if (!id) throw new Error("That is not a link to a profile, which has /players/ in it.");
    const { player } = await request<Profile>("GET", `players/${id}`);
    ask(appoint(league, player));
  };
  return (
    <Form action="Look them up" variant="plain" onSubmit={lookUp}>
      <TextField
        label="Or paste a link to anyone's profile"
        hint="They find it under “Your profile” on their account page."
        required
        autoComplete="off"
        value={link}
        onChange={setLink}
      />
    </Form>
  );
}
