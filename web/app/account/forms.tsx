import { BanMessage } from "@ui/account/BanMessage";
import { ContactLine } from "@ui/account/ContactLine";
import { Card } from "@ui/basics/Card";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import type { Me, SiteInfo } from "@wire";
import { useState } from "react";
import { accounts } from "../net/commands";
import { SiteBan } from "../net/http";
import { adopt, ensurePlayer } from "../store/identity";
import { hasAccount, identified } from "../store/session";
import { useAppDispatch } from "../store/store";
import { accountReads } from "./reads";
import { signUp } from "./signUp";
import { NEW_PASSWORD, OLD_PASSWORD, useFields } from "./useFields";

export function SignInCard({ guest, site }: { guest: Me | null; site: SiteInfo }) {
  const whom = site.moderated ? "an administrator for a link" : "whoever runs this server";
  const { values, field, succeed } = useFields({ email: "", password: "" });
  const [ban, setBan] = useState<string | null>(null);
  const submit = async () => {
    setBan(null);
    try {
      const credentials = await adopt(accounts.signIn(values));
      succeed(`You are signed in as ${credentials.player.name}.`);
    } catch (cause) {
      if (!(cause instanceof SiteBan)) throw cause;
      setBan(cause.message);
    }
  };
  return (
    <Card title="Sign in">
      <Form action="Sign in" onSubmit={submit}>
        <TextField label="Email" type="email" autoComplete="email" {...field("email")} />
        <TextField label="Password" {...OLD_PASSWORD} {...field("password")} />
        <p className="muted small">
          Forgot your password? Parlor sends no mail, so ask {whom} to reset it.
          <ContactLine contact={site.contact} />
        </p>
        {guest && (
          <p className="muted small">
            Your seats, unfinished games and open lobbies come with you. Games that you finished as a guest do not.
          </p>
        )}
        {ban && <BanMessage message={ban} contact={site.contact} />}
      </Form>
    </Card>
  );
}

interface SignUpProps {
  guest: Me | null;
  /** The key of an invitation. */
  invite?: string;
}

export function SignUpCard(props: SignUpProps) {
  const { guest } = props;
  // The form starts afresh with a new nickname, but keeps what was typed if the guest's token ends.
  const [nickname, setNickname] = useState(guest?.name);
  if (guest && guest.name !== nickname) setNickname(guest.name);
  return <SignUpForm key={nickname} {...props} />;
}

function SignUpForm({ guest, invite }: SignUpProps) {
  const { values, field, succeed } = useFields({ name: guest?.name ?? "", email: "", password: "" });
  const submit = async () => {
    await adopt(signUp({ ...values, invite }));
    succeed(`Your account is ready${guest ? ", with your games so far" : ""}.`);
  };
  return (
    <Card title="Make an account">
      <Form action="Sign up" onSubmit={submit}>
        <TextField label="Nickname" maxLength={40} autoComplete="nickname" {...field("name")} />
        <TextField
          label="Email"
          type="email"
          autoComplete="email"
          hint="For signing in, and finding you on a class list. Only administrators and your leagues' staff see it."
          {...field("email")}
        />
        <TextField label="Password" {...NEW_PASSWORD} {...field("password")} />
      </Form>
    </Card>
  );
}

export function NicknameCard({ me }: { me: Me | null }) {
  const dispatch = useAppDispatch();
  const { values, field, succeed } = useFields({ name: "" });
  const submit = async () => {
    const renamed = me ? await accounts.rename(values.name) : await ensurePlayer(values.name);
    if (!renamed) throw new Error("This site no longer takes guests. Sign in to play.");
    dispatch(identified(renamed));
    succeed(`Your nickname is now ${renamed.name}.`);
  };
  return (
    <Card title={hasAccount(me) ? "Nickname" : "Stay a guest"}>
      <Form action="Change nickname" variant="plain" onSubmit={submit}>
        <TextField
          label="New nickname"
          maxLength={40}
          hint="For the lobbies that you join from now on."
          {...field("name")}
        />
      </Form>
    </Card>
  );
}

export function PasswordCard() {
  const dispatch = useAppDispatch();
  const { values, field, succeed } = useFields({ old: "", new: "" });
  const submit = async () => {
    await accounts.changePassword(values);
    dispatch(accountReads.endpoints.devices.initiate(undefined, { subscribe: false, forceRefetch: true }));
    succeed("Your password is changed, and your other devices are signed out.");
  };
  return (
    <Card title="Password">
      <Form action="Change password" variant="plain" onSubmit={submit}>
        <TextField label="Current password" {...OLD_PASSWORD} {...field("old")} />
        <TextField label="New password" {...NEW_PASSWORD} {...field("new")} />
      </Form>
    </Card>
  );
}
