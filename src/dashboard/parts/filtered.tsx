import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { decodePath } from "../../core/paths.ts";
import { number } from "../format.ts";

const STEP = 25;

const comparable = (text: string) => decodePath(text).normalize().toLowerCase();

interface Props<Item> {
  /** What the items are, in the plural. */
  noun: string;
  items: Item[];
  textOf(item: Item): string;
  children(shown: Item[]): ComponentChildren;
}

/** Shows the start of a long list, with a filter and a button for more. */
export function Filtered<Item>({ noun, items, textOf, children }: Props<Item>) {
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(STEP);
  const wanted = comparable(filter.trim());
  const matches = items.filter((item) => comparable(textOf(item)).includes(wanted));
  return (
    <>
      {(items.length > STEP || filter) && (
        <input
          type="search"
          class="filter"
          aria-label={`Filter ${noun}`}
          placeholder={`Filter ${number(items.length)} ${noun}`}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {matches.length > 0 ? children(matches.slice(0, limit)) : <p class="muted">No {noun} match.</p>}
      {matches.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit * 4)}>
          Show more ({number(matches.length - limit)} left)
        </button>
      )}
    </>
  );
}
