import { LinkButton } from "@ui/basics/Button";
import { PageHeading } from "@ui/basics/PageHeading";
import type { Me } from "@wire";
import { Navigate } from "react-router";
import { useTitle } from "../hooks/usePage";
import { Loaded } from "../shell/Loaded";
import { useSite } from "../shell/useSite";
import { reads } from "../store/reads";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { BotsCard } from "./BotsCard";
import { DataCard } from "./DataCard";
import { DeleteCard } from "./DeleteCard";
import { DevicesCard } from "./DevicesCard";
import { Entrance } from "./Entrance";
import { NicknameCard, PasswordCard } from "./forms";
import { LinkCard } from "./LinkCard";
import { nextIn } from "./returning";
import { SignOutButton } from "./SignOutButton";
import { useFragment } from "./useFragment";

export default function AccountPage() {
  useTitle("Account");
  const me = useMe();
  const next = nextIn(useFragment());
  const server = reads.useServerQuery();
  if (hasAccount(me)) return next ? <Navigate replace to={next} /> : <OwnAccount key={me.id} me={me} />;
  return (
    <Loaded page what="page" read={server}>
      {({ site }) => <Entrance site={site} next={next ?? "/account"} />}
    </Loaded>
  );
}

function OwnAccount({ me }: { me: Me }) {
  const provider = useSite()?.sign_on;
  const actions = (
    <>
      <LinkButton href={`/players/${me.id}`}>Your profile</LinkButton>
      <SignOutButton />
    </>
  );
  return (
    <>
      <PageHeading eyebrow={me.email} title={me.name} actions={actions} />
      <div className="columns">
        <div className="stack">
          <BotsCard />
          <NicknameCard me={me} />
          <DevicesCard />
        </div>
        <div className="stack">
          {!me.no_password && <PasswordCard />}
          {provider && <LinkCard me={me} provider={provider.name} />}
          <DataCard />
          <DeleteCard me={me} />
        </div>
      </div>
    </>
  );
}
