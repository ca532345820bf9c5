import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { type Choice, Segmented, TextField } from "@ui/basics/Field";
import { useSearchParams } from "react-router";
import { Heading } from "./Heading";
import { PagedList } from "./PagedList";
import { PlayerItem } from "./PlayerItem";
import { adminReads, type PlayerFilter } from "./reads";
import { useTypedParam } from "./useTypedParam";

type Show = PlayerFilter["show"];

const SHOWS: Choice<Show>[] = [
  { value: "accounts", label: "Accounts" },
  { value: "everyone", label: "Guests too" },
  { value: "banned", label: "Banned" },
  { value: "staff", label: "Staff" },
];

export function PlayersPage() {
  const [params, setParams] = useSearchParams();
  const { typed, setTyped, settled: q } = useTypedParam("q");
  const show = SHOWS.find(({ value }) => value === params.get("show"))?.value ?? "accounts";
  const setShow = (value: Show) => setParams(typed ? { q: typed, show: value } : { show: value });
  const read = adminReads.useManagedPlayersInfiniteQuery({ q, show });

  const widen = show !== "everyone" && <Button onClick={() => setShow("everyone")}>Look among everyone</Button>;
  const empty = (
    <EmptyState title={show === "banned" && !q ? "Nobody is banned" : "Nobody matches"} action={q && widen} />
  );
  return (
    <>
      <Heading title="Players">
        Newest first. Open one to rename or ban them, or to help them back into their account.
      </Heading>
      <Card>
        <div className="fields">
          <TextField
            label="Search"
            type="search"
            placeholder="Name, email address or id"
            maxLength={100}
            autoCapitalize="none"
            autoComplete="off"
            spellCheck={false}
            value={typed}
            onChange={setTyped}
          />
          <Segmented label="Show" value={show} choices={SHOWS} onChange={setShow} />
        </div>
      </Card>
      <Card>
        <PagedList what="players" read={read} empty={empty}>
          {(player) => <PlayerItem key={player.id} player={player} />}
        </PagedList>
      </Card>
    </>
  );
}
