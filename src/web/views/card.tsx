import * as Plot from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface CardProps {
  name: string;
  title: string;
  controls?: ComponentChildren;
  job?: { isRunning: boolean; isCurrent: boolean; share: number; failure?: string };
  children: ComponentChildren;
}

export function Card({ name, title, controls, job, children }: CardProps) {
  return (
    <section class={`card ${name}`} aria-label={title} aria-busy={job?.isRunning}>
      <div class="card-head">
        <h2>{title}</h2>
        {controls}
      </div>
      {job?.isRunning && <progress aria-label={`Progress of ${title}`} value={job.share} />}
      {job?.failure && <p class="failure">{job.failure}</p>}
      {children}
    </section>
  );
}

interface ChartProps {
  /** What the chart shows, in words. */
  label: string;
  isStale?: boolean;
  options(): Plot.PlotOptions;
  /** What `options` reads. */
  inputs: unknown[];
  onPick?(x: number): void;
}

/** A plot that fills its place. */
export function Chart({ label, isStale, options, inputs, onPick }: ChartProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    observer.observe(holder.current as Element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const margins = { marginTop: 12, marginRight: 12, marginBottom: 32, marginLeft: 40 };
    const plot = Plot.plot({
      width,
      height,
      ...margins,
      style: { font: "inherit", overflow: "visible" },
      ...options(),
    });
    plot.setAttribute("aria-hidden", "true");
    plot.onclick = ({ clientX }) => onPick?.(plot.scale("x")?.invert?.(clientX - plot.getBoundingClientRect().left));
    holder.current?.replaceChildren(plot);
  }, [width, height, ...inputs]);

  return <div ref={holder} class={`chart ${isStale ? "is-stale" : ""}`} role="img" aria-label={label} />;
}

/** An axis of hits, with whole ticks. */
export function hitsAxis(last: number): Plot.ScaleOptions {
  return {
    label: "Hits",
    labelAnchor: "center",
    labelArrow: false,
    ticks: Math.min(last, 5),
    tickFormat: "d",
    tickSize: 3,
  };
}

export const GRID = { stroke: "var(--line)", strokeOpacity: 1, ticks: 4 };
