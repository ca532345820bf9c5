import { Contact } from "../basics/Contact";
import "./ContactLine.css";

/** Ends a paragraph with the site's contact, if it has one. */
export function ContactLine({ contact }: { contact: string | undefined }) {
  if (!contact) return null;
  return (
    <span className="contact-line">
      <Contact text={contact} />
    </span>
  );
}
