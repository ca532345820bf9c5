import { Card } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { FileDrop } from "@ui/basics/FileDrop";
import { Output } from "@ui/league/Output";
import { count } from "@ui/text";
import type { Imported } from "@wire";
import { useState } from "react";
import { useAsk } from "../../admin/Actions";
import type { Action } from "../../admin/action";
import { request } from "../../net/http";
import { checkSize } from "../pack";
import { apiPath } from "../paths";
import { useLeague } from "../useLeague";

const KINDS = {
  roster: {
    title: "Import a roster",
    label: "Drop a roster here",
    hint: "A CSV of names, ids and teams. Canvas's gradebook and Moodle's grading worksheet work as they are.",
    consequence: "Its students are added to the league, in their teams.",
    largest: 8 * 2 ** 20,
  },
  download: {
    title: "Import submissions",
    label: "Drop a course's download here",
    hint: "The zip of all submissions from Moodle or Canvas, up to 64 MiB.",
    consequence: "Each submission becomes its student's newest version, and plays once it has passed its check.",
    largest: 64 * 2 ** 20,
  },
};

function summary({ added, matched, entries }: Imported): string {
  return `${count(added, "new student")}, ${matched} already here, ${count(entries, "new entry", "new entries")}.`;
}

export function ImportCard({ kind }: { kind: keyof typeof KINDS }) {
  const { league } = useLeague();
  const ask = useAsk();
  const [imported, setImported] = useState<Imported | null>(null);
  const { title, label, hint, consequence, largest } = KINDS[kind];
  const bringIn = (file: File): Action => ({
    label: "Import",
    question: `Import ${file.name}?`,
    consequence: `${consequence} Importing the same again adds nothing.`,
    async run() {
      // The last file's figures would pass for those of one that is refused.
      setImported(null);
      checkSize(file.name, file.size, largest);
      setImported(await request<Imported>("POST", apiPath(league, kind), file));
      return `${file.name} is imported.`;
    },
  });
  const isTooLate = kind === "download" && league.state !== "open";
  return (
    <Card title={title}>
      {isTooLate ? (
        <p className="muted">The final has begun, so no more submissions can be imported.</p>
      ) : (
        <FileDrop label={label} onFile={(file) => ask(bringIn(file))}>
          {hint}
        </FileDrop>
      )}
      {imported && <Notice>{summary(imported)}</Notice>}
      {!!imported?.notes.length && <Output label={`Notes on the ${kind}`}>{imported.notes.join("\n")}</Output>}
    </Card>
  );
}
