import type { ComponentChildren } from "preact";

type Tone = "good" | "warn" | "bad";
interface Titled {
  title: string;
  children?: ComponentChildren;
}

export function Card({ title, note, actions, children }: Titled & { note?: string; actions?: ComponentChildren }) {
  return (
    <section class="card">
      <header>
        <div>
          <h2>{title}</h2>
          {note && <p class="muted">{note}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Notice({ tone, title, children }: Partial<Titled> & { tone?: Tone }) {
  return (
    <div class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : "status"}>
      {title && <strong>{title}</strong>}
      <p>{children}</p>
    </div>
  );
}

export const Failure = ({ message }: { message?: string }) => (message ? <Notice tone="bad">{message}</Notice> : null);

export function Empty({ title, children }: Titled) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export const Loading = ({ children = "Loading…" }: { children?: string }) => (
  <p class="loading" role="status">
    {children}
  </p>
);

export const Badge = ({ tone, children }: { tone?: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone ?? ""}`}>{children}</span>
);

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
    />
  );
}

/** A line of a list: what it is on the left, its controls on the right. */
export function Row(props: { title: ComponentChildren; text?: ComponentChildren; children?: ComponentChildren }) {
  return (
    <li class="row">
      <div>
        <p class="row-title">{props.title}</p>
        {props.text && <p class="muted">{props.text}</p>}
      </div>
      {props.children && <div class="actions">{props.children}</div>}
    </li>
  );
}

export function Tiles({ tiles }: { tiles: { label: string; value: string; note?: string }[] }) {
  return (
    <dl class="tiles">
      {tiles.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class="figure">{value}</dd>
          {note && <dd class="muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** What scrolls must be reachable by keyboard. */
function Scroller({ label, isCapped, children }: { label: string; isCapped?: boolean; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: WCAG 2.1.1 asks for it on scrolling regions.
    <section class={isCapped ? "scroller capped" : "scroller"} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export const Code = ({ label, children }: { label: string; children: string }) => (
  <Scroller label={label}>
    <pre>{children}</pre>
  </Scroller>
);

interface TableProps {
  label: string;
  head: string[];
  rows: ComponentChildren[][];
  /** The first so many are words, and the rest are figures. */
  textColumns?: number;
  /** A long one scrolls in place. */
  isCapped?: boolean;
}

export function Table(props: TableProps) {
  const classOf = (column: number) => (column < (props.textColumns ?? 1) ? undefined : "numeric");
  return (
    <Scroller label={props.label} isCapped={props.isCapped}>
      <table>
        <thead>
          <tr>
            {props.head.map((name, column) => (
              <th key={name} scope="col" class={classOf(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={classOf(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
