import { Link } from "../basics/Link";

/** Goes under a `parlor connect` line, on a site that takes no guests. */
export function BotTokenNote() {
  return (
    <p className="muted small">
      On this site a bot needs a token. Add the bot on <Link href="/account">the account page</Link>, and pass its token
      with <code>--token</code>.
    </p>
  );
}
