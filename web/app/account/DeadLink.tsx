import { ContactLine } from "@ui/account/ContactLine";
import { LinkButton } from "@ui/basics/Button";
import { EmptyState } from "@ui/basics/Feedback";
import { useSite } from "../shell/useSite";

/** The server's word that a link is no good, as against a failure that another try may mend. */
export const isDead = (error: { code?: string } | undefined) =>
  error?.code === "not_found" || error?.code === "forbidden";

/** In place of the page of an invitation or a password reset. */
export function DeadLink({ title, children }: { title: string; children: string | undefined }) {
  const site = useSite();
  const onward = (
    <LinkButton variant="primary" href="/account">
      Go to sign-in
    </LinkButton>
  );
  return (
    <EmptyState page title={title} action={onward}>
      {children}
      <ContactLine contact={site?.contact} />
    </EmptyState>
  );
}
