import { render, screen } from "@testing-library/react";
import { NOON, settings, standings, team } from "@ui/league/samples";
import type { League, Team } from "@wire";
import { Provider } from "react-redux";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ActionHost } from "../admin/Actions";
import { store } from "../store/store";
import { BotPage } from "./BotPage";
import { rereadLeague } from "./reads";
import { LeagueContext } from "./useLeague";

const OPEN = { ...settings, code: "kitten sky lamp", state: "open", now: NOON - 1, standings: [], opponents: [] };

beforeEach(() => void vi.stubGlobal("fetch", () => new Promise(() => {})));
afterEach(() => void vi.unstubAllGlobals());

function page(team: Team, changes: Partial<League> = {}) {
  const league = { ...OPEN, ...changes } as League;
  return (
    <Provider store={store}>
      <LeagueContext value={{ league, team, seats: 2, skewMs: 0 }}>
        <ActionHost reread={rereadLeague}>
          <BotPage team={team} />
        </ActionHost>
      </LeagueContext>
    </Provider>
  );
}

/** In the standings the team is rated 1800. Its own version 2 is rated 1530. */
const standingOf = (entry: string) => standings(1).map((standing) => ({ ...standing, entry }));
const figure = (label: string) => screen.getByText(label).nextElementSibling?.textContent;
const firstCard = () => document.querySelector("h2")?.textContent;

test("the ladder has one rating for a team, though the standings were read before the team", () => {
  const { rerender } = render(page(team, { standings: standingOf("v1") }));
  expect([figure("Place"), figure("Rating")]).toEqual(["–", "1530 ± 60"]);
  rerender(page(team, { standings: standingOf("v2") }));
  expect([figure("Place"), figure("Rating")]).toEqual(["1 of 1", "1530 ± 60"]);
});

test("after the final its rating is shown, and the ladder's is named as such", () => {
  render(page({ ...team, final_entry: "v2" }, { state: "finished", standings: standingOf("v2") }));
  expect(figure("Rating")).toBe("1800 ± 40");
  expect(screen.getByText("1530 ± 60").parentElement?.textContent).toMatch(/^On the ladder: rating 1530/);
});

test("the starters come first for a team with no bot, until its next visit after an upload", () => {
  const { rerender, unmount } = render(page({ ...team, entry: null, entries: [] }));
  expect(firstCard()).toBe("Begin with a starter");
  rerender(page(team));
  expect(firstCard()).toBe("Begin with a starter");
  unmount();
  render(page(team));
  expect(firstCard()).toBe("Submit");
});

test("a finished league puts the result first, and has starters only for practice", () => {
  const finished: Partial<League> = { state: "finished", standings: standingOf("v2") };
  const { rerender } = render(page(team, { ...finished, practice: false }));
  expect(firstCard()).toBe("In the final");
  expect(screen.queryByText("Begin with a starter")).toBeNull();
  rerender(page(team, { ...finished, practice: true }));
  expect(firstCard()).toBe("In the final");
  expect(screen.queryByText("Begin with a starter")).not.toBeNull();
});
