import { Button, LinkButton } from "@ui/basics/Button";
import { PageHeading } from "@ui/basics/PageHeading";
import { useState } from "react";
import { useAction } from "../hooks/useAction";
import { useTitle } from "../hooks/usePage";
import { accounts } from "../net/commands";
import { forget } from "../store/identity";
import { toasted } from "../store/messages";
import { useAppDispatch, useMe } from "../store/store";
import { BotsCard } from "./BotsCard";
import { DeleteCard, NicknameCard, PasswordCard, SignInCard, SignUpCard } from "./forms";

export default function AccountPage() {
  useTitle("Account");
  const dispatch = useAppDispatch();
  const me = useMe();
  const { run, busy } = useAction();
  // The sign-up form starts afresh with a new nickname, but keeps what was typed if the guest's token ends.
  const [nickname, setNickname] = useState(me?.name);
  if (me && me.name !== nickname) setNickname(me.name);

  if (!me?.email) {
    return (
      <>
        <PageHeading title="Keep your games">
          An account keeps your games on every device, and gives you and your bots a rating. You can play without one.
        </PageHeading>
        <div className="columns thirds">
          <SignInCard guest={me} />
          <SignUpCard key={nickname} guest={me} />
          <NicknameCard me={me} />
        </div>
      </>
    );
  }

  const signOut = async () => {
    await accounts.signOut();
    forget();
    dispatch(toasted({ tone: "info", text: "You are signed out." }));
  };
  const actions = (
    <>
      <LinkButton href={`/players/${me.id}`}>Your profile</LinkButton>
      <Button busy={busy} onClick={() => run(signOut)}>
        Sign out
      </Button>
    </>
  );
  return (
    <>
      <PageHeading eyebrow={me.email} title={me.name} actions={actions} />
      <div key={me.id} className="columns">
        <div className="stack">
          <BotsCard />
          <NicknameCard me={me} />
        </div>
        <div className="stack">
          <PasswordCard />
          <DeleteCard />
        </div>
      </div>
    </>
  );
}
