import { Badge } from "@ui/basics/Badge";
import { Card } from "@ui/basics/Card";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import type { Me } from "@wire";
import { useAction } from "../hooks/useAction";
import { accounts } from "../net/commands";
import { identified } from "../store/session";
import { useAppDispatch } from "../store/store";
import { beginSignOn } from "./signOn";
import { OLD_PASSWORD, useFields } from "./useFields";

/** Links the account to a user of the provider, or parts them. */
export function LinkCard({ me, provider }: { me: Me; provider: string }) {
  const dispatch = useAppDispatch();
  const { run, busy } = useAction();
  const { values, field, succeed } = useFields({ password: "" });
  const link = () => beginSignOn({ next: "/account", linking: true }, values.password);
  const unlink = async () => {
    await accounts.unlinkSignOn();
    dispatch(identified({ ...me, has_sign_on: false }));
    succeed("Your account is no longer linked.");
  };

  if (!me.has_sign_on) {
    return (
      <Card title="Single sign-on">
        <Form action={`Link to ${provider}`} variant="plain" onSubmit={link}>
          <p className="muted">Link this account, and you can sign in to it with {provider} too.</p>
          <TextField label="Your password here" {...OLD_PASSWORD} {...field("password")} />
        </Form>
      </Card>
    );
  }
  return (
    <Card title="Single sign-on" aside={<Badge tone="good">Linked</Badge>}>
      {me.no_password ? (
        <p className="muted">You sign in with {provider}. This account has no password of its own.</p>
      ) : (
        <>
          <p className="muted">You can sign in with {provider}, or with your password.</p>
          <div className="row">
            <ConfirmButton
              busy={busy}
              question={`Unlink ${provider}?`}
              consequence="Only your password will open this account, until you link it again."
              onConfirm={() => run(unlink)}
            >
              Unlink
            </ConfirmButton>
          </div>
        </>
      )}
    </Card>
  );
}
