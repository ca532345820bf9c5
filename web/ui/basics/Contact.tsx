import { contactHref } from "./contactHref";

/** How to reach whoever runs the site. */
export function Contact({ text }: { text: string }) {
  const href = contactHref(text);
  return (
    <span className="shrinking verbatim">
      Contact:{" "}
      {href ? (
        <a href={href} rel="noreferrer">
          {text}
        </a>
      ) : (
        <bdi>{text}</bdi>
      )}
    </span>
  );
}
