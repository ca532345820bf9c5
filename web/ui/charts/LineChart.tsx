import type { Color } from "@wire";
import type { MouseEvent } from "react";
import "./LineChart.css";

export interface Series {
  name: string;
  values: readonly number[];
  /** In place of the chart's own colour for it. */
  paint?: Color;
}

interface LineChartProps {
  /** What it shows, in words, for those who cannot see it. */
  label: string;
  series: readonly Series[];
  /** The number of points across, when the series do not yet fill it. */
  length?: number;
  /** By default, round figures that fit the values. */
  bounds?: readonly [number, number];
  format?: (value: number) => string;
  cursor?: number;
  /** Points to ring, such as blunders. */
  flags?: readonly { series: number; index: number }[];
  onSeek?: (index: number) => void;
}

const [WIDTH, HEIGHT, LEFT, PAD] = [420, 140, 40, 9];

function fitted(values: readonly number[]): [number, number] {
  if (values.length === 0) return [0, 20];
  const low = Math.floor(Math.min(...values) / 20) * 20;
  return [low, Math.max(Math.ceil(Math.max(...values) / 20) * 20, low + 20)];
}

export function LineChart({
  label,
  series,
  length,
  bounds,
  format = String,
  cursor,
  flags = [],
  onSeek,
}: LineChartProps) {
  const [low, high] = bounds ?? fitted(series.flatMap(({ values }) => values));
  const last = Math.max((length ?? series[0]?.values.length ?? 0) - 1, 1);
  const span = WIDTH - LEFT - PAD;
  const x = (index: number) => LEFT + (span * index) / last;
  const y = (value: number) => PAD + ((HEIGHT - 2 * PAD) * (high - value)) / (high - low);
  const seek = (event: MouseEvent) => {
    const box = event.currentTarget.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * WIDTH - LEFT) / span;
    onSeek?.(Math.round(Math.min(Math.max(share, 0), 1) * last));
  };
  return (
    <figure className="line-chart">
      <svg role="img" aria-label={label} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} onPointerDown={seek}>
        {[low, (low + high) / 2, high].map((value) => (
          <g key={value} className="axis">
            <path d={`M${LEFT} ${y(value)}h${span}`} />
            <text x={LEFT - 6} y={y(value) + 4}>
              {format(value)}
            </text>
          </g>
        ))}
        {cursor !== undefined && <path className="cursor" d={`M${x(cursor)} 0V${HEIGHT}`} />}
        {series.map(({ name, values, paint }, line) => (
          <path
            key={name}
            className={`line line-${line}`}
            data-paint={paint}
            d={values.map((value, index) => `${index ? "L" : "M"}${x(index)} ${y(value)}h0`).join("")}
          />
        ))}
        {flags.map(({ series: line, index }) => (
          <circle key={index} cx={x(index)} cy={y(series[line]?.values[index] ?? low)} r={3.5} />
        ))}
      </svg>
      <figcaption className="row muted small">
        {series.map(({ name, paint }, line) => (
          <span key={name}>
            <svg aria-hidden="true" width="26" height="8">
              <path className={`line line-${line}`} data-paint={paint} d="M2 4h22" />
            </svg>{" "}
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
