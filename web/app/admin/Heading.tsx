import { PageHeading } from "@ui/basics/PageHeading";
import type { ReactNode } from "react";
import { useTitle } from "../hooks/usePage";

/** Names one of the admin pages, on the page and in the browser's tab. */
export function Heading({ title, children }: { title: string; children: ReactNode }) {
  useTitle(`${title} · Admin`);
  return <PageHeading title={title}>{children}</PageHeading>;
}
