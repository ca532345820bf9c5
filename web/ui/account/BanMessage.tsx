import { Notice } from "../basics/Feedback";
import { ContactLine } from "./ContactLine";

/** `message` is the server's, and holds the reason. */
export function BanMessage({ message, contact }: { message: string; contact: string | undefined }) {
  return (
    <Notice tone="bad">
      <strong className="verbatim">{message}</strong>
      <ContactLine contact={contact} />
    </Notice>
  );
}
