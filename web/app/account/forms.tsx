import { Card } from "@ui/basics/Card";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import type { Me } from "@wire";
import { accounts } from "../net/commands";
import { adopt, ensurePlayer, forget } from "../store/identity";
import { identified } from "../store/session";
import { useAppDispatch } from "../store/store";
import { signUp } from "./signUp";
import { useFields } from "./useFields";

const NEW_PASSWORD = { type: "password", autoComplete: "new-password", hint: "At least 8 characters." };
const OLD_PASSWORD = { type: "password", autoComplete: "current-password" };

export function SignInCard({ guest }: { guest: Me | null }) {
  const { values, field, succeed } = useFields({ email: "", password: "" });
  const submit = async () => {
    const credentials = await adopt(accounts.signIn(values));
    succeed(`You are signed in as ${credentials.player.name}.`);
  };
  return (
    <Card title="Sign in">
      <Form action="Sign in" onSubmit={submit}>
        <TextField label="Email" type="email" autoComplete="email" {...field("email")} />
        <TextField label="Password" {...OLD_PASSWORD} {...field("password")} />
        <p className="muted small">
          Forgot your password? Parlor sends no mail, so ask whoever runs this server to reset it.
        </p>
        {guest && (
          <p className="muted small">
            Your seats, unfinished games and open lobbies come with you. Games that you finished as a guest do not.
          </p>
        )}
      </Form>
    </Card>
  );
}

export function SignUpCard({ guest }: { guest: Me | null }) {
  const { values, field, succeed } = useFields({ name: guest?.name ?? "", email: "", password: "" });
  const submit = async () => {
    await adopt(signUp(values));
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
          hint="Only for signing in. Nobody else sees it."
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
    dispatch(identified(renamed));
    succeed(`Your nickname is now ${renamed.name}.`);
  };
  return (
    <Card title={me?.email ? "Nickname" : "Stay a guest"}>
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
  const { values, field, succeed } = useFields({ old: "", new: "" });
  const submit = async () => {
    await accounts.changePassword(values);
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

export function DeleteCard() {
  const { values, field, succeed } = useFields({ password: "" });
  const submit = async () => {
    await accounts.erase(values.password);
    forget();
    succeed("Your account is deleted.");
  };
  return (
    <Card title="Delete the account">
      <Form action="Delete for good" variant="danger" onSubmit={submit}>
        <p className="muted">
          Your bots and ratings go with it. Games already played keep the names that they were played under.
        </p>
        <p className="muted">
          You and your bots leave every lobby, and lose any game in play. A lobby that you host closes once what is in
          play there has ended.
        </p>
        <TextField label="Password" {...OLD_PASSWORD} {...field("password")} />
      </Form>
    </Card>
  );
}
