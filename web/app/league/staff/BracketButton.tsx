import { Button } from "@ui/basics/Button";
import { Select } from "@ui/basics/Field";
import { FormDialog } from "@ui/basics/FormDialog";
import { range } from "@ui/text";
import type { Exhibition } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { request } from "../../net/http";
import { apiPath } from "../paths";
import { useLeague } from "../useLeague";

const LARGEST = 16;
const USUAL = 8;

export function BracketButton() {
  const { league } = useLeague();
  const navigate = useNavigate();
  const [size, setSize] = useState<number | null>(null);
  const most = Math.min(league.standings.length, LARGEST);
  const sizes = range(most + 1)
    .slice(2)
    .map((value) => ({ value, label: `The best ${value}` }));
  const open = async () => {
    const { lobby } = await request<Exhibition>("POST", apiPath(league, "bracket"), { size });
    navigate(`/lobby/${lobby}`);
  };
  return (
    <>
      <Button small onClick={() => setSize(Math.min(most, USUAL))}>
        Hold a bracket
      </Button>
      {size !== null && (
        <FormDialog title="Hold a bracket" action="Open the lobby" onSubmit={open} onClose={() => setSize(null)}>
          <p>
            The best entries meet in a double elimination, for the projector. Press Start once they have all arrived in
            the lobby. It changes no marks.
          </p>
          <Select label="Teams" value={size} choices={sizes} onChange={setSize} />
        </FormDialog>
      )}
    </>
  );
}
