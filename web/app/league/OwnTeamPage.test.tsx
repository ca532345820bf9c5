import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { NOON, settings, team } from "@ui/league/samples";
import type { Me } from "@wire";
import { Provider } from "react-redux";
import { MemoryRouter, Route, Routes } from "react-router";
import { expect, onTestFinished, test, vi } from "vitest";
import { store } from "../store/store";
import LeaguePage from "./LeaguePage";

const ME: Me = { id: "a", name: "ann", kind: "human", email: "ann@example.org" };
vi.mock("../store/store", async (original) => ({ ...(await original<object>()), useMe: () => ME }));

const LEAGUE = {
  ...settings,
  code: "kitten sky lamp",
  ruleset: "uttt",
  state: "open",
  member: true,
  now: NOON - 1,
  missing: [],
  house_versions: [],
  standings: [],
  opponents: [],
  staff: [],
};
const NAMES: Record<string, string> = { s1: "Ann Able", s2: "Dee Absent" };

const refuse = (status: number, code: string, message: string) =>
  Response.json({ error: { code, message } }, { status });

/** A server on which each id has a team of its own, which only its member may read. */
function serve(id: string) {
  vi.stubGlobal("fetch", async (url: string, { body }: RequestInit) => {
    if (url.endsWith("/join")) {
      const { student_id } = JSON.parse(String(body));
      if (!NAMES[student_id]) return refuse(409, "conflict", "Ask the staff.");
      id = student_id;
      return Response.json({ ...LEAGUE, team: id });
    }
    const member = { id, account: ME, email: null, name: NAMES[id], student_id: id };
    if (url.endsWith(`/teams/${id}`)) return Response.json({ ...team, id, members: [member] });
    if (/lamp(\/summary)?$/.test(url)) return Response.json({ ...LEAGUE, team: id });
    return refuse(403, "forbidden", "Not yours.");
  });
  onTestFinished(() => void vi.unstubAllGlobals());
}

/** Long enough for a busy machine. */
const shown = (text: string) => screen.findByText(text, {}, { timeout: 20_000 });

test("a new student id is refused with a reason, or brings its own team and name", async () => {
  serve("s2");
  render(
    <Provider store={store}>
      <MemoryRouter initialEntries={["/kitten-sky-lamp/team"]}>
        <Routes>
          <Route path=":code/*" element={<LeaguePage />} />
        </Routes>
      </MemoryRouter>
    </Provider>,
  );
  await shown("Dee Absent");
  await userEvent.click(screen.getByText("Set student id"));
  await userEvent.type(screen.getByLabelText("Student id"), "s3{Enter}");
  await shown("Ask the staff.");
  await userEvent.keyboard("{Backspace}1{Enter}");
  await shown("Ann Able");
  expect(screen.queryByText("Dee Absent")).toBeNull();
  expect(screen.queryByText(/Not yours/)).toBeNull();
});
