import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Notice } from "@ui/basics/Feedback";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import type { Me } from "@wire";
import { useState } from "react";
import { useSingleAction } from "../hooks/useSingleAction";
import { accounts } from "../net/commands";
import { failureOf } from "../net/http";
import { forget } from "../store/identity";
import { beginSignOn } from "./signOn";
import { OLD_PASSWORD, useFields } from "./useFields";

export function DeleteCard({ me }: { me: Me }) {
  const { values, field, succeed } = useFields({ password: "" });
  const erase = async () => {
    await accounts.erase(values.password);
    forget();
    succeed("Your account is deleted.");
  };
  return (
    <Card title="Delete the account">
      <p className="muted">
        Your bots and ratings go with it. Games already played keep the names that they were played under.
      </p>
      <p className="muted">
        You and your bots leave every lobby, and lose any game in play. A lobby that you host closes once what is in
        play there has ended.
      </p>
      {me.no_password ? (
        <WithoutPassword erase={erase} />
      ) : (
        <Form action="Delete for good" variant="danger" onSubmit={erase}>
          <TextField label="Password" {...OLD_PASSWORD} {...field("password")} />
        </Form>
      )}
    </Card>
  );
}

/** A recent sign-on stands in for the password. */
function WithoutPassword({ erase }: { erase: () => Promise<void> }) {
  const { run, busy } = useSingleAction();
  const [refusal, setRefusal] = useState<string | null>(null);
  const attempt = () =>
    erase().catch((cause) => {
      const { code, message } = failureOf(cause);
      if (code !== "forbidden") throw cause;
      setRefusal(message);
    });
  const signOnAgain = (
    <Button small busy={busy} onClick={() => run(() => beginSignOn({ next: "/account" }))}>
      Sign on again
    </Button>
  );
  return (
    <>
      {refusal && (
        <Notice tone="bad" action={signOnAgain}>
          {refusal}
        </Notice>
      )}
      <div className="row">
        <ConfirmButton
          variant="danger"
          busy={busy}
          question="Delete your account?"
          consequence="This cannot be undone. If you sign in again later, it is to a new account."
          onConfirm={() => run(attempt)}
        >
          Delete for good
        </ConfirmButton>
      </div>
    </>
  );
}
