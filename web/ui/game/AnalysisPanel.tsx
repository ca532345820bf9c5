import type { Analysis, Decision, Outlook } from "@wire";
import { Table } from "../basics/Table";
import { colorOfSeat } from "../boards/script/picture";
import { LineChart } from "../charts/LineChart";
import { range } from "../text";
import { GRADE_SIGNS } from "./MoveList";

interface AnalysisPanelProps {
  analysis: Analysis;
  /** The positions of the whole game, analysed yet or not. */
  positions: number;
  names: readonly string[];
  ply: number;
  /** Even the best play then only makes a result likely. */
  hasChance?: boolean;
  /** The lines take the colours of a script's seats. */
  colored?: boolean;
  describe: (move: string) => string;
  onSeek: (ply: number) => void;
}

const FAULTS = ["inaccuracy", "mistake", "blunder"] as const;
const GRADE_PHRASES = {
  best: "the best move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};

const percent = (share: number) => `${Math.round(100 * share)}%`;
const signed = (points: number) => `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(1)}`;

export function outlookLine(
  { values, exact }: Outlook,
  unit: Analysis["unit"],
  names: readonly string[],
  hasChance = false,
): string {
  if (unit === "points")
    return `Expected score: ${values.map((value, seat) => `${names[seat]} ${value.toFixed(1)}`).join(", ")}.`;
  const chances = Math.max(...values);
  const leader = names[values.indexOf(chances)];
  if (exact && chances === 1) return `A proven win for ${leader}.`;
  if (exact && chances === 0.5 && values.length === 2 && !hasChance) return "A proven draw.";
  const shares =
    values.length > 2
      ? values.map((value, seat) => `${names[seat]} ${percent(value)}`).join(", ")
      : `${percent(chances)} for ${leader}`;
  return `${exact ? "With the best play" : "An estimate"}: ${shares}.`;
}

function decisionLine(
  { seat, played, best, grade, loss }: Decision,
  { analysis, names, describe }: AnalysisPanelProps,
): string {
  const made = `Next comes “${describe(played)}”: ${GRADE_PHRASES[grade]}`;
  if (grade === "best") return `${made}.`;
  const cost = analysis.unit === "points" ? `${loss.toFixed(2)} points` : `${percent(loss)} in winning chances`;
  return `${made} that costs ${names[seat]} ${cost}. Better is “${describe(best)}”.`;
}

export function AnalysisPanel(props: AnalysisPanelProps) {
  const { analysis, positions, names, ply, onSeek } = props;
  const { unit, outlooks, decisions, splits } = analysis;
  const points = unit === "points";
  const seats = range(names.length);
  // Between two players, one's chances say all.
  const isLineEach = points || names.length > 2;
  const series = (isLineEach ? seats : [0]).map((seat) => ({
    paint: props.colored ? colorOfSeat(seat) : undefined,
    name: isLineEach ? `${seat + 1}. ${names[seat]}` : `Winning chances of ${names[0]}`,
    values: outlooks.map((outlook) => outlook.values[seat] ?? 0),
  }));
  const flags = decisions
    .filter(({ grade }) => grade === "blunder")
    .map((it) => ({ series: isLineEach ? it.seat : 0, index: it.ply }));
  const [outlook, decision] = [outlooks[ply], decisions.find((it) => it.ply === ply)];

  const faults = (seat: number) =>
    FAULTS.map((fault) => (
      <td key={fault} className="number">
        {decisions.filter((it) => it.seat === seat && it.grade === fault).length}
      </td>
    ));
  return (
    <>
      <LineChart
        label={points ? "Expected scores over the game" : "Winning chances over the game"}
        series={series}
        length={positions}
        bounds={points ? undefined : [0, 1]}
        format={points ? String : percent}
        cursor={ply}
        flags={flags}
        onSeek={onSeek}
      />
      <p className="three-lines">
        <strong>
          {outlook ? outlookLine(outlook, unit, names, props.hasChance) : "This position is still to come."}
        </strong>{" "}
        {decision && decisionLine(decision, props)}
      </p>
      {splits.length > 0 && (
        <Table label="Where the scores came from">
          <thead>
            <tr>
              <th scope="col">Player</th>
              {["Expected", "Luck", "Mistakes", "Score"].map((heading) => (
                <th key={heading} scope="col" className="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {seats.map((seat) => {
              const split = splits[seat];
              return (
                split && (
                  <tr key={seat}>
                    <th scope="row">
                      <bdi>{names[seat]}</bdi>
                    </th>
                    <td className="number">{split.expected.toFixed(1)}</td>
                    <td className="number">{signed(split.luck)}</td>
                    <td className="number">{split.mistakes < 0.05 ? "0.0" : signed(-split.mistakes)}</td>
                    <td className="number">
                      <b>{Math.round(split.score)}</b>
                    </td>
                  </tr>
                )
              );
            })}
          </tbody>
        </Table>
      )}
      <Table label="Faults">
        <thead>
          <tr>
            <th scope="col">Player</th>
            {FAULTS.map((fault) => (
              <th key={fault} scope="col" className="number">
                <b className={`grade ${fault}`}>{GRADE_SIGNS[fault]}</b> {fault}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {seats.map((seat) => (
            <tr key={seat}>
              <th scope="row">
                <bdi>{names[seat]}</bdi>
              </th>
              {faults(seat)}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}
