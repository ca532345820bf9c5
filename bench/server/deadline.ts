/** A whole class uploads in the last seconds, from one address, with the rate limits on and the ladder playing. */

import { change, openCourse, starter, until, upload } from "./course.ts";
import { newDatabase, quantile, startParlor } from "./process.ts";

const STUDENTS = 120;
const SECONDS_LEFT = 5;
/** As large as a bot with a table of weights. */
const PADDING = `# ${"0123456789".repeat(10)}\n`.repeat(10_000);

export async function deadline() {
  const db = newDatabase();
  const { url, stop } = await startParlor(db, []);
  const course = await openCourse(url, db, STUDENTS, { against: ["house:easy"] });
  for (const token of course.students) await upload(url, course, token, "bot.py", starter("bot.py"));
  await until(url, course, (league) => league.standings.length === STUDENTS && league.games > 0);

  await change(url, course, { deadline_at: Date.now() + 1000 * SECONDS_LEFT });
  const began = performance.now();
  const submit = async (token: string, number: number) => {
    const { ok } = await upload(url, course, token, "bot.py", `${starter("bot.py")}# ${number}\n${PADDING}`);
    return { ok, ms: performance.now() - began };
  };
  const answers = await Promise.all(course.students.map(submit));
  const final = await until(url, course, (league) => league.state !== "open");
  const times = answers.map(({ ms }) => ms);
  console.table({
    accepted: answers.filter(({ ok }) => ok).length,
    "median answer, ms": Math.round(quantile(times, 0.5)),
    "slowest answer, ms": Math.round(Math.max(...times)),
    "all checked and the final begun, s": Math.round((performance.now() - began) / 1000),
    "in the final with their last upload": final.standings.filter(({ version }) => version === 2).length,
  });
  await stop();
}
