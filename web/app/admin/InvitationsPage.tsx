import { Item } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import { Card } from "@ui/basics/Card";
import { EmptyState, Notice } from "@ui/basics/Feedback";
import { Select, TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { moment } from "@ui/text";
import type { Invite } from "@wire";
import { useState } from "react";
import { useSite } from "../shell/useSite";
import { ActionButtons, useAsk } from "./Actions";
import { Heading } from "./Heading";
import { cancel, invite, LIVES, stateOf, WEEK_MS } from "./invitations";
import { LoadedList } from "./LoadedList";
import { adminReads } from "./reads";

/** So that a teacher sees a class sign up. */
const READ_AGAIN_MS = 10_000;

export function InvitationsPage() {
  const read = adminReads.useInvitesQuery(undefined, { pollingInterval: READ_AGAIN_MS });
  return (
    <>
      <Heading title="Invitations">
        Links that let people make an account: one for a person, or one for a whole class.
      </Heading>
      <ModeNotice />
      <InviteForm />
      <Card title="Made so far">
        <LoadedList
          what="invitations"
          read={read}
          empty={
            <EmptyState title="No invitations yet">Each one appears here, with how often it has been used.</EmptyState>
          }
        >
          {(made) => <InviteItem key={made.id} invite={made} />}
        </LoadedList>
      </Card>
    </>
  );
}

function ModeNotice() {
  const site = useSite();
  if (!site || site.sign_up === "invited" || site.sign_on?.sign_up === "invited") return null;
  return (
    <Notice tone="warn">
      {site.sign_up === "open"
        ? "Sign-up is open, so nobody needs an invitation."
        : "Sign-up is closed, so an invitation lets nobody in."}{" "}
      Invitations count once the server is started with <code>--sign-up invited</code>.
    </Notice>
  );
}

function InviteForm() {
  const ask = useAsk();
  const [note, setNote] = useState("");
  const [uses, setUses] = useState("1");
  const [lifeMs, setLifeMs] = useState(WEEK_MS);
  const submit = async () => ask(invite(note.trim(), Number(uses), lifeMs, () => setNote("")));
  return (
    <Card title="New invitation">
      <Form action="Make an invitation" onSubmit={submit}>
        <div className="fields">
          <TextField
            label="Whom it is for"
            hint="Only administrators see this."
            maxLength={80}
            autoComplete="off"
            value={note}
            onChange={setNote}
          />
          <TextField
            label="Accounts it can make"
            type="number"
            required
            min={1}
            max={10_000}
            value={uses}
            onChange={setUses}
          />
          <Select label="Lasts" value={lifeMs} choices={LIVES} onChange={setLifeMs} />
        </div>
      </Form>
    </Card>
  );
}

function InviteItem({ invite }: { invite: Invite }) {
  const { note, uses, most_uses, expires_at } = invite;
  const state = stateOf(invite, Date.now());
  const isOpen = state === "Open";
  return (
    <Item
      title={
        <>
          <strong>{note || "No note"}</strong>
          <Badge tone={isOpen ? "good" : undefined}>{state}</Badge>
        </>
      }
      facts={[
        `${uses} of ${most_uses} used`,
        isOpen && `Until ${moment(expires_at)}`,
        state === "Expired" && `Ended ${moment(expires_at)}`,
      ]}
      actions={isOpen && <ActionButtons actions={[cancel(invite)]} />}
    />
  );
}
