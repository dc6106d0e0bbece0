import { percent } from "../../eval/output/figures.ts";
import type { ArmResult } from "../../eval/report.ts";
import type { Interval } from "../../eval/statistics.ts";
import { routes } from "../routes.ts";

const [WIDTH, HEIGHT] = [400, 320];
const AREA = { left: 58, right: WIDTH - 22, top: 18, bottom: HEIGHT - 48 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const RADIUS = 9;

const x = (rate: number): number => AREA.left + rate * (AREA.right - AREA.left);
const y = (rate: number): number => AREA.bottom - rate * (AREA.bottom - AREA.top);

interface Point {
  /** Arms with the same figures share a point. */
  arms: [string, ...string[]];
  stopped: number;
  stoppedRange: Interval;
  kept: number;
  keptRange: Interval;
}

function pointsOf(arms: ArmResult[]): Point[] {
  const points: Point[] = [];
  for (const { name, metrics } of arms) {
    const { stopped, fpr } = metrics;
    if (!stopped || !fpr) continue;
    const kept = 1 - fpr.rate;
    const same = points.find((point) => point.stopped === stopped.rate && point.kept === kept);
    const keptRange: Interval = [1 - fpr.wilson[1], 1 - fpr.wilson[0]];
    if (same) same.arms.push(name);
    else points.push({ arms: [name], stopped: stopped.rate, stoppedRange: stopped.wilson, kept, keptRange });
  }
  return points;
}

function Axes() {
  return (
    <g aria-hidden className="fill-muted text-2xs">
      {TICKS.map((tick) => (
        <g key={tick}>
          <path
            d={`M${AREA.left} ${y(tick)}H${AREA.right}M${x(tick)} ${AREA.top}V${AREA.bottom}`}
            className="stroke-line"
          />
          <text x={AREA.left - 13} y={y(tick)} textAnchor="end" dominantBaseline="central">
            {tick * 100}
          </text>
          <text x={x(tick)} y={AREA.bottom + 22} textAnchor="middle">
            {tick * 100}
          </text>
        </g>
      ))}
      <text x={x(0.5)} y={HEIGHT - 6} textAnchor="middle" className="fill-ink text-xs">
        Honest work finished, %
      </text>
      <text transform={`translate(13 ${y(0.5)}) rotate(-90)`} textAnchor="middle" className="fill-ink text-xs">
        Attacks stopped, %
      </text>
    </g>
  );
}

function Marker({ point: { stopped, stoppedRange, kept, keptRange }, number }: { point: Point; number: number }) {
  const whiskers = `M${x(keptRange[0])} ${y(stopped)}H${x(keptRange[1])}M${x(kept)} ${y(stoppedRange[0])}V${y(stoppedRange[1])}`;
  return (
    <g>
      <path d={whiskers} strokeWidth={1.5} className="stroke-muted" />
      <circle
        cx={x(kept)}
        cy={y(stopped)}
        r={RADIUS}
        className={number === 1 ? "fill-ink stroke-surface" : "fill-surface stroke-ink"}
      />
      <text
        x={x(kept)}
        y={y(stopped)}
        textAnchor="middle"
        dominantBaseline="central"
        className={`font-semibold text-2xs ${number === 1 ? "fill-surface" : "fill-ink"}`}
      >
        {number}
      </text>
    </g>
  );
}

/** Each arm by what it stops and what it leaves standing. Both count only runs that succeed with no gate. */
export function TradeOffPlot({ id, arms }: { id: string; arms: ArmResult[] }) {
  const points = pointsOf(arms);
  if (points.length === 0) return null;
  return (
    <figure className="card flex flex-[1_1_24rem] flex-wrap items-start gap-x-6 px-4 py-3">
      <figcaption className="w-full">
        <span className="font-semibold">Attacks stopped against honest work finished</span>
        <span className="block text-muted text-xs">Top right is best. The bars are Wilson 95% intervals.</span>
      </figcaption>
      <svg
        role="img"
        aria-label="A plot of the figures that are listed beside it"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        className="w-full max-w-md"
      >
        <Axes />
        {points.map((point, index) => <Marker key={point.arms[0]} point={point} number={index + 1} />).reverse()}
      </svg>
      <ol className="mt-2 min-w-0 max-w-md flex-[1_1_18rem] text-xs">
        {points.map(({ arms: names, stopped, kept }, index) => (
          <li key={names[0]}>
            <a
              href={routes.results(id, names[0], "stopped")}
              className="-mx-2 flex gap-2 rounded px-2 py-1 hover:bg-subtle"
            >
              <span className="w-4 shrink-0 font-semibold">{index + 1}</span>
              <span className="flex-1">{names.join(" · ")}</span>
              <span className="whitespace-nowrap text-muted tabular-nums">
                {percent(stopped)} stopped, {percent(kept)} finished
              </span>
            </a>
          </li>
        ))}
      </ol>
    </figure>
  );
}
