import type { SiteMemory } from "../../core/site-memory.ts";
import { innerTermsOf } from "./inner-terms.ts";
import { isUnspaced, type Term, termsOf } from "./tokens.ts";

const KEY = "lexicon";
/** It starts afresh once it holds this many times the words that the site uses. */
const MAX_SLACK = 3;
const MIN_TRIMMED_SIZE = 50_000;

interface Stored {
  generation: number;
  /** A line for each: a token, or the weight and text of one term of an unspaced run. */
  entries: string;
}

/** Numbers a site's tokens. The numbers last from build to build, so that an unchanged page is not read again. */
export class Lexicon {
  /** Numbers of another generation mean other tokens. */
  readonly generation: number;
  readonly entries: string[];
  readonly #memory: SiteMemory | undefined;
  readonly #ids: Map<string, number>;
  readonly #storedSize: number;

  constructor(memory?: SiteMemory) {
    const { generation, entries } = memory?.get<Stored>(KEY) ?? { generation: Date.now(), entries: "" };
    this.#memory = memory;
    this.generation = generation;
    this.entries = entries ? entries.split("\n") : [];
    this.#storedSize = this.entries.length;
    this.#ids = new Map(this.entries.map((entry, id) => [entry, id]));
  }

  /** Calls `emit` with each number that stands for the token. */
  read(token: string, emit: (id: number) => void): void {
    const known = this.#ids.get(token);
    if (known !== undefined) emit(known);
    else if (!isUnspaced(token)) emit(this.#add(token));
    else {
      // A run is a whole clause, which will not come again; its terms will.
      for (const { weight, text } of termsOf(token)) {
        const entry = `${weight} ${text}`;
        emit(this.#ids.get(entry) ?? this.#add(entry));
      }
    }
  }

  termsOf(id: number): Term[] {
    const entry = this.entries[id] ?? "";
    const space = entry.indexOf(" ");
    return space < 0
      ? [...termsOf(entry), ...innerTermsOf(entry)]
      : [{ weight: Number(entry.slice(0, space)), text: entry.slice(space + 1) }];
  }

  save(used = this.entries.length): void {
    const isSlack = this.entries.length > Math.max(MIN_TRIMMED_SIZE, used * MAX_SLACK);
    if (isSlack) this.#startAfresh();
    else if (this.entries.length !== this.#storedSize)
      this.#memory?.set(KEY, { generation: this.generation, entries: this.entries.join("\n") });
  }

  #startAfresh(): void {
    this.#memory?.set(KEY, { generation: this.generation + 1, entries: "" });
  }

  #add(entry: string): number {
    // If the build dies before `save`, tokens that it has remembered must not be read with the older numbers.
    if (this.entries.length === this.#storedSize) this.#startAfresh();
    // A copy: a slice would keep its whole passage alive.
    const kept = ` ${entry}`.slice(1);
    this.#ids.set(kept, this.entries.length);
    return this.entries.push(kept) - 1;
  }
}
