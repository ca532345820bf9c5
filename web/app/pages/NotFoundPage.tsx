import { LinkButton } from "@ui/basics/Button";
import { EmptyState } from "@ui/basics/Feedback";
import { useTitle } from "../hooks/usePage";

export default function NotFoundPage() {
  useTitle("Not found");
  const home = (
    <LinkButton href="/" variant="primary">
      Back to the games
    </LinkButton>
  );
  return (
    <EmptyState page title="Nobody is at this table" action={home}>
      There is no page at this address. If someone gave you three words, enter them on the home page.
    </EmptyState>
  );
}
