import { act, fireEvent, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { NOON, settings, standings } from "@ui/league/samples";
import { Provider } from "react-redux";
import { MemoryRouter, Route, Routes } from "react-router";
import { afterEach, expect, test, vi } from "vitest";
import { DOUBLE_TAP_MS } from "../hooks/useSingleAction";
import { store } from "../store/store";
import LeaguePage from "./LeaguePage";
import { leagueReads, rereadLeague } from "./reads";

const PATH = "leagues/kitten-sky-lamp";
const SUMMARY = { ...settings, code: "kitten sky lamp", ruleset: "uttt", state: "open", member: false, staff: true };
const LEAGUE = {
  ...SUMMARY,
  now: NOON - 1,
  you_are_staff: true,
  team: null,
  missing: [],
  house_versions: [2],
  standings: [],
  opponents: [],
};

afterEach(() => {
  vi.unstubAllGlobals();
  store.dispatch(leagueReads.util.resetApiState());
});

/** Opens a page as one of the staff. Gives the server's answers, for the test to change. */
function open(page: string, league = {}) {
  const answers: Record<string, unknown> = { [PATH]: { ...LEAGUE, ...league }, [`${PATH}/summary`]: SUMMARY };
  vi.stubGlobal("fetch", async (url: string) => {
    const answer = answers[url.replace(/.*\/api\/v1\//, "")];
    return Response.json(answer ?? { error: { code: "invalid", message: "Refused." } }, { status: answer ? 200 : 422 });
  });
  render(
    <Provider store={store}>
      <MemoryRouter initialEntries={[`/kitten-sky-lamp/${page}`]}>
        <Routes>
          <Route path=":code/*" element={<LeaguePage />} />
        </Routes>
      </MemoryRouter>
    </Provider>,
  );
  return answers;
}

/** Long enough for a busy machine. */
const shown = (text: string | RegExp) => screen.findByText(text, {}, { timeout: 20_000 });

test("someone who is removed while on the page is told", async () => {
  const answers = open("standings");
  await shown("No bots yet");
  answers[`${PATH}/summary`] = { ...SUMMARY, staff: false };
  act(() => void store.dispatch(rereadLeague()));
  await shown(/no longer in this league/);
});

test("at a table of three, the standings say why there are more results than games", async () => {
  open("standings", { seats: 3, standings: standings(3), games: 9 });
  await shown(/once against each of the others/);
});

test("a final that waits for an extension cannot be started again", async () => {
  open("settings", { now: NOON });
  await shown("Your own opponents");
  expect(screen.queryByText("Start the final")).toBeNull();
});

test("after the final only a roster is taken, and a refused one leaves no figures", async () => {
  const answers = open("files", { state: "finished" });
  answers[`${PATH}/roster`] = { added: 3, matched: 0, entries: 0, notes: [] };
  await shown(/no more submissions can be imported/);
  const bringIn = async (size: number) => {
    await userEvent.upload(screen.getByLabelText(/Drop a roster here/), new File([new Uint8Array(size)], "class.csv"));
    // A dialog that has only just opened takes no answer.
    await new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    fireEvent.submit(await shown("Import"));
  };
  await bringIn(1);
  await shown(/^3 new students/);
  await bringIn(9 * 2 ** 20);
  await shown(/over the limit of 8 MiB/);
  expect(screen.queryByText(/^3 new students/)).toBeNull();
});

test("a change of the house is announced", async () => {
  open("", { house_versions: [1, 2] });
  const notice = await shown(/^The house.* changed during the ladder.* its versions 1 and 2/);
  expect(notice.textContent).toContain("The final starts afresh.");
});

test("during the final, the provisional marks are said to come from it", async () => {
  open("files", { state: "final" });
  const source = await shown(/^The marks are a CSV/);
  expect(source.textContent).toContain("the part of the final played so far");
});
