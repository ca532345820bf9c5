import { Card } from "@ui/basics/Card";
import { TextArea, TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { listed } from "@ui/text";
import type { ServerInfo, SiteDetails } from "@wire";
import { useState } from "react";
import { request } from "../net/http";
import { Loaded } from "../shell/Loaded";
import { USUAL_SITE_NAME } from "../shell/tab";
import { useAsk } from "./Actions";
import { AdmissionCard } from "./AdmissionCard";
import type { Action } from "./action";
import { Heading } from "./Heading";
import { adminReads } from "./reads";

const DETAILS = ["name", "notice", "contact"] as const;

export function SitePage() {
  const read = adminReads.useServerQuery();
  return (
    <>
      <Heading title="Site">What this site says of itself, and who may come in.</Heading>
      <Loaded what="settings" read={read}>
        {({ site }) => (
          <>
            <DetailsCard saved={site} />
            <AdmissionCard site={site} />
          </>
        )}
      </Loaded>
    </>
  );
}

function save(edits: Partial<SiteDetails>, onSaved: () => void): Action {
  const changed = DETAILS.filter((detail) => detail in edits);
  return {
    label: "Save",
    question: `Change the site's ${listed(changed)}?`,
    consequence: "Every visitor will see it, on every page.",
    async run() {
      // The server takes all three at once, and another administrator may have changed the others.
      const { name, notice, contact } = (await request<ServerInfo>("GET", "server")).site;
      await request("PUT", "admin/site", { name, notice, contact, ...edits });
      onSaved();
      return "The changes are saved.";
    },
  };
}

function DetailsCard({ saved }: { saved: SiteDetails }) {
  const ask = useAsk();
  const [typed, setTyped] = useState<Partial<SiteDetails>>({});
  const field = (detail: keyof SiteDetails) => ({
    value: typed[detail] ?? saved[detail],
    onChange: (value: string) => setTyped({ ...typed, [detail]: value }),
  });
  const submit = async () => {
    const changed = DETAILS.filter((detail) => field(detail).value.trim() !== saved[detail]);
    if (changed.length === 0) throw new Error("Nothing has changed, so there is nothing to save.");
    const edits = Object.fromEntries(changed.map((detail) => [detail, field(detail).value.trim()]));
    ask(save(edits, () => setTyped({})));
  };
  return (
    <Card title="Name, notice and contact">
      <Form action="Save the changes" onSubmit={submit}>
        <div className="fields">
          <TextField
            label="Name"
            hint="In the header and the browser's tab."
            placeholder={USUAL_SITE_NAME}
            maxLength={40}
            autoComplete="off"
            {...field("name")}
          />
          <TextField
            label="Contact"
            hint="In the footer. An email address or a web address becomes a link."
            maxLength={200}
            autoComplete="off"
            {...field("contact")}
          />
        </div>
        <TextArea
          label="Notice"
          hint="One paragraph of plain text, at the top of every page. Empty it to take it down."
          maxLength={500}
          {...field("notice")}
        />
      </Form>
    </Card>
  );
}
