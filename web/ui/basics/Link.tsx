import { type ComponentProps, createContext, type MouseEvent, use } from "react";

/** How an app follows its own links without loading a page. Without it, links are ordinary ones. */
export const NavigateContext = createContext<((href: string) => void) | null>(null);

export function Link({ href, ...rest }: ComponentProps<"a"> & { href: string }) {
  const navigate = use(NavigateContext);
  const follow = (event: MouseEvent) => {
    const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!navigate || modified || rest.target || rest.download || !href.startsWith("/")) return;
    event.preventDefault();
    navigate(href);
  };
  return <a href={href} onClick={follow} {...rest} />;
}
