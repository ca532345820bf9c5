import type { Remark } from "@wire";
import { REMARKS } from "./remarks";

/** Explains, once each, the remarks in a list of games. */
export function RemarkKey({ remarks }: { remarks: readonly Remark[] }) {
  return [...new Set(remarks)].map((remark) => (
    <p key={remark} className="muted small">
      <b>{REMARKS[remark].label}:</b> {REMARKS[remark].sentence}
    </p>
  ));
}
