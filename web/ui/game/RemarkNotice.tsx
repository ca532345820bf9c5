import type { Remark } from "@wire";
import { Notice } from "../basics/Feedback";
import { REMARKS } from "./remarks";

/** Why a game counts for less than others. Nothing, for one that counts in full. */
export function RemarkNotice({ remark }: { remark: Remark | null | undefined }) {
  return remark ? <Notice>{REMARKS[remark].sentence}</Notice> : null;
}
