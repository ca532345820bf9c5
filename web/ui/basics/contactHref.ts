/** Narrower than what mail allows, so that nothing in it means anything in a `mailto:` link. */
const PLAIN_EMAIL = /^[\w.+'-]+@[a-z\d-]+(\.[a-z\d-]+)+$/i;
/** With no user name before the host, which could make one site read as another. */
const WEB_ADDRESS = /^https?:\/\/[^\s/?#@\\]+([/?#]\S*)?$/i;

/** Where a contact leads, if the whole of it is an email address or a web address. */
export function contactHref(contact: string): string | null {
  if (PLAIN_EMAIL.test(contact)) return `mailto:${contact}`;
  return WEB_ADDRESS.test(contact) ? contact : null;
}
