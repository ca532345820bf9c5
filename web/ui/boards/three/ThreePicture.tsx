import type { ThreeState } from "@wire";
import { figure, signed } from "./numbers";

/** The latest two steps, top to bottom. */
export function ThreePicture({ state }: { state: Pick<ThreeState, "number" | "steps"> }) {
  const steps = state.steps.slice(-2);
  const top = 57 - 17 * steps.length;
  const number = (value: number | null | undefined, y: number) => {
    const text = value == null ? "×" : figure(value);
    return (
      <text x={50} y={y} fontSize={Math.min(20, 160 / text.length)}>
        {text}
      </text>
    );
  };
  return (
    <svg className="picture three-picture" aria-hidden="true" viewBox="0 0 100 100">
      {number(steps[0]?.input ?? state.number, top)}
      {steps.map((step, index) => (
        <g key={step.input}>
          <text className={`step seat-${step.seat}`} x={50} y={top + 34 * index + 13}>
            {signed(step.action)} ÷ 3
          </text>
          {number(step.output, top + 34 * (index + 1))}
        </g>
      ))}
    </svg>
  );
}
