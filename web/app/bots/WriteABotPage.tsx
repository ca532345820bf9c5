import { PageHeading } from "@ui/basics/PageHeading";
import { useState } from "react";
import { useTitle } from "../hooks/usePage";
import { COMPUTERS, guessPlatform } from "./computers";
import { InstallCard } from "./InstallCard";
import { ReferenceCards } from "./ReferenceCards";
import { StepCards } from "./StepCards";

export default function WriteABotPage() {
  useTitle("Write a bot");
  const [platform, setPlatform] = useState(() => guessPlatform(navigator.userAgent));
  return (
    <>
      <PageHeading title="Write a bot">
        A bot reads a position and prints a move. Once Parlor is installed, your first can be playing in five minutes.
      </PageHeading>
      <div className="columns">
        <div className="stack">
          <InstallCard platform={platform} onChange={setPlatform} />
          <StepCards system={COMPUTERS[platform].system} />
        </div>
        <div className="stack">
          <ReferenceCards />
        </div>
      </div>
    </>
  );
}
