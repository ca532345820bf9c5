import { Card } from "@ui/basics/Card";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { PageHeading } from "@ui/basics/PageHeading";
import type { Me } from "@wire";
import { useNavigate } from "react-router";
import { useTitle } from "../hooks/usePage";
import { accounts } from "../net/commands";
import { Loaded } from "../shell/Loaded";
import { adopt } from "../store/identity";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { DeadLink, isDead } from "./DeadLink";
import { accountReads } from "./reads";
import { NEW_PASSWORD, useFields } from "./useFields";
import { useFragment } from "./useFragment";

const UNUSABLE = "This link cannot be used";

/** The key travels in the fragment, which browsers send to no server and so to no log. */
export default function ResetPage() {
  useTitle("New password");
  const key = useFragment().slice(1);
  const { currentData: data, error, refetch } = accountReads.useResetOwnerQuery(key, { skip: !key });
  if (!key) return <DeadLink title={UNUSABLE}>Its end is missing. Open the whole link that you were given.</DeadLink>;
  if (isDead(error)) return <DeadLink title={UNUSABLE}>{error?.message}</DeadLink>;
  return (
    <Loaded page what="link" read={{ data, error, refetch }}>
      {(owner) => <ResetForm resetKey={key} owner={owner} />}
    </Loaded>
  );
}

function ResetForm({ resetKey, owner }: { resetKey: string; owner: Me }) {
  const navigate = useNavigate();
  const me = useMe();
  const { values, field, succeed } = useFields({ password: "" });
  const submit = async () => {
    await adopt(accounts.resetPassword({ key: resetKey, ...values }));
    succeed("Your password is set, and your other devices are signed out.");
    navigate("/account", { replace: true });
  };
  return (
    <div className="narrow stack">
      <PageHeading title="Choose a new password">
        For <bdi>{owner.name}</bdi>. This link works once.
      </PageHeading>
      <Card>
        <Form action="Set the password" onSubmit={submit}>
          {/* It also tells a password manager whose password this is. */}
          {owner.email && (
            <TextField
              label="Email"
              readOnly
              hint="You go on signing in with this."
              autoComplete="username"
              value={owner.email}
              onChange={() => {}}
            />
          )}
          <TextField label="New password" {...NEW_PASSWORD} {...field("password")} />
          {hasAccount(me) && me.id !== owner.id && (
            <p className="muted small">
              This signs <bdi>{me.name}</bdi> out of this browser.
            </p>
          )}
        </Form>
      </Card>
    </div>
  );
}
