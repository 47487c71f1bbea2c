import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { number, spanLabel } from "../format.ts";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
/** Steps between ticks. A count has no halves. */
const WHOLE_STEPS = Array.from({ length: 9 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

interface Props<Field extends string> {
  /** Says in words what the chart shows. */
  label: string;
  summary: { step: number; series: (Record<NoInfer<Field>, number | null> & { start: number })[] };
  /** `colour` names a CSS custom property. */
  series: { field: Field; label: string; colour: string }[];
  kind: "bars" | "lines";
  format?(value: number): string;
  height?: number;
}

export function Chart<Field extends string>({
  label,
  summary,
  series,
  kind,
  format = number,
  height = 180,
}: Props<Field>) {
  const box = useRef<HTMLDivElement>(null);
  const { step } = summary;
  const columns = series.map(({ field }) => summary.series.map((point) => point[field]));

  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const css = (name: string) => () => getComputedStyle(element).getPropertyValue(name);
    const axis = { stroke: css("--muted"), font: "12px system-ui, sans-serif", ticks: { show: false } };
    // Points are numbered, so that a tick always stands under a bar.
    const labelAt = (index: number) => {
      const point = summary.series[index];
      return point ? spanLabel(point.start, step) : "";
    };
    const options: uPlot.Options = {
      width: element.clientWidth,
      height,
      padding: [10, 18, 0, 0],
      cursor: { y: false, drag: { x: false, y: false }, points: { show: kind === "lines" } },
      scales: {
        x: { time: false, range: [-0.5, summary.series.length - 0.5] },
        y: { range: (_plot, _min, max) => [0, Math.max(4, (max ?? 0) * 1.08)] },
      },
      axes: [
        {
          ...axis,
          size: 30,
          gap: 8,
          space: 72,
          grid: { show: false },
          incrs: [1, 2, 3, 4, 6, 7, 14, 30, 61, 91, 182],
          values: (_, ticks) => ticks.map(labelAt),
        },
        {
          ...axis,
          size: 58,
          space: 28,
          grid: { stroke: css("--line"), width: 1 },
          incrs: WHOLE_STEPS,
          values: (_, ticks) => ticks.map(format),
        },
      ],
      series: [
        { label: step < 86_400 ? "Hour" : "Day", value: (_, index) => labelAt(index ?? summary.series.length - 1) },
        ...series.map(
          ({ label, colour }, i): uPlot.Series => ({
            label,
            stroke: css(colour),
            value(_plot, value, _series, index) {
              const shown = index === null ? columns[i]?.at(-1) : value;
              return typeof shown === "number" ? format(shown) : "–";
            },
            ...(kind === "bars"
              ? {
                  fill: css(colour),
                  width: 0,
                  points: { show: false },
                  paths: uPlot.paths.bars?.({ size: [0.72, 44] }),
                }
              : { width: 2, points: { show: true, size: 5, fill: css(colour) } }),
          }),
        ),
      ],
    };
    const plot = new uPlot(options, [summary.series.map((_, index) => index), ...columns], element);
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height }));
    const repaint = () => plot.redraw();
    resizing.observe(element);
    darkScheme.addEventListener("change", repaint);
    return () => {
      darkScheme.removeEventListener("change", repaint);
      resizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify([summary.series[0]?.start, columns])]);

  return <div class="chart" role="img" aria-label={label} ref={box} />;
}
