// One thing that a tool does to the page without having asked, and what the visitor says to the writes that follow.

import { isToolError, ToolError } from "../../core/errors.ts";
import type { PageContext, Question } from "../../core/page-pack.ts";
import { shownAddress } from "../load.ts";
import { tellAgent } from "../meanwhile.ts";
import { QUESTIONS } from "../questions.ts";
import { inPageLanguage } from "../ui.ts";
import { until } from "../until.ts";
import { type Cause, setActor } from "./cause.ts";
import { addEntry, agentsEntries, type Entry, enteredValues, type FieldEntry, isEdited } from "./entries.ts";

export interface DeedOptions {
  /** Puts a question to the visitor. Without it, nobody can be asked and each write fails. */
  confirm?: PageContext["confirm"];
  /** A submit, a page load or a new window is cancelled by default. `pass` leaves the first two to the caller. */
  leaving?: "ask" | "pass";
  /** For a press. An Allow then covers all that the press does, and not one address alone. */
  press?: { question(): Promise<Question>; again(): void; mayOpen(url: URL): boolean };
  /** While this is true, a write that comes late waits for the prompt of a later step. */
  isPutOff?(): boolean;
  /** Puts these fields back as they were. */
  takeBack?(entries: Entry[]): Promise<unknown>;
}

interface Paused {
  /** Such as `POST /notes`. */
  target: string;
  /** The other deeds whose values it carries, which share the answer. */
  others: Deed[];
  release(isSent: boolean): void;
}

/** A write that comes after its tool has answered waits this long for others that belong with it. */
const GATHER_MS = 50;
const UNLOCK_MS = 100;

/** An Allow holds for later writes to the same target. Numbers and tokens in a query change each time, so they are left out. */
export function targetOf(method: string, url: URL): string {
  const named = [...url.searchParams].filter(([, value]) => method === "GET" || !/\d/.test(value));
  return `${method} ${shownAddress(Object.assign(new URL(url), { search: `${new URLSearchParams(named)}` }))}`;
}

export class Deed implements Cause {
  readonly at = performance.now();
  readonly options: DeedOptions;
  readonly entries: Entry[] = [];
  /** The targets that the visitor has allowed. */
  readonly sent = new Set<string>();
  /** The page tried to submit a form, load a page or open a window, and was stopped. */
  hasTriedLeaving = false;
  isAllowed = false;
  refusedAt: number | undefined;
  #paused: Paused[] = [];
  #refusal: ToolError | undefined;
  #isAtWork = false;
  #asking: Promise<unknown> = Promise.resolve();
  #moot = new AbortController();

  constructor(options: DeedOptions) {
    this.options = options;
  }

  get isWaiting(): boolean {
    return this.#paused.length > 0;
  }

  enter(field: FieldEntry): Entry {
    const entry = addEntry(field, this);
    this.entries.push(entry);
    return entry;
  }

  allows(target: string): boolean {
    return this.isAllowed || this.sent.has(target);
  }

  /** Runs `work`, whose events are this deed's. Its writes wait for `settle`, since a prompt makes the page inert. */
  async run<T>(work: () => Promise<T>): Promise<T> {
    const [wasAtWork, outer] = [this.#isAtWork, setActor(this)];
    this.#isAtWork = true;
    try {
      return await work();
    } finally {
      setActor(outer);
      this.#isAtWork = wasAtWork;
      if (this.isWaiting) this.askLater();
    }
  }

  /** Resolves to whether the request may go. */
  pause(target: string, others: Deed[] = []): Promise<boolean> {
    if (!this.#isAtWork) this.askLater();
    addEventListener("pagehide", this.#onLeaving);
    return new Promise((release) => this.#paused.push({ target, others, release }));
  }

  /** Asks about the writes that wait. Throws the visitor's refusal, once the agent's values are taken back. */
  async settle(): Promise<void> {
    const earlier = this.#refusal;
    this.#asking = this.#asking.then(() => this.#ask());
    await this.#asking;
    if (this.#refusal && this.#refusal !== earlier) throw this.#refusal;
  }

  /** The visitor has seen the values in another prompt, or sent them by hand. */
  allow(): void {
    this.isAllowed = true;
    this.#moot.abort();
    for (const { release } of this.#paused.splice(0)) release(true);
  }

  /** Fails the writes that wait, and those that follow. */
  refuse(): void {
    this.refusedAt = performance.now();
    for (const { release } of this.#paused.splice(0)) release(false);
  }

  /** Puts back what the visitor has not changed since. What the page then sends is failed as well. */
  async takeBack(): Promise<void> {
    this.refuse();
    const entries = this.entries.filter((entry) => !entry.isTakenBack && !isEdited(entry));
    const shown = entries.map((entry) => entry.shown());
    for (const entry of entries) entry.isTakenBack = true;
    if (entries.length > 0) await this.run(async () => this.options.takeBack?.(entries)).catch(() => {});
    this.refusedAt = performance.now();
    for (const [i, entry] of entries.entries()) entry.isTakenBack = entry.shown() !== shown[i];
  }

  /** For a write that cannot wait. */
  refuseUnasked(target: string): void {
    tellAgent(`The page tried to send your input (${target}) when the visitor could not answer. It was not sent.`);
  }

  readonly #onLeaving = (): void => {
    if (this.isWaiting) this.refuseUnasked(this.targets().join(", "));
    this.refuse();
  };

  askLater(): void {
    // A signal's time-out inherits no cause.
    AbortSignal.timeout(GATHER_MS).onabort = async () => {
      await this.#asking;
      if (!this.isWaiting || this.#isAtWork || this.options.isPutOff?.()) return;
      const tried = `After an earlier call, the page tried to send ${this.targets().join(", ")}.`;
      const outcome = await this.settle().then(
        () => "The visitor allowed it.",
        (error: ToolError) => error.message,
      );
      tellAgent(`${tried} ${outcome}`);
    };
  }

  targets(): string[] {
    return [...new Set(this.#paused.map(({ target }) => target))];
  }

  async #ask(): Promise<void> {
    const { confirm, press } = this.options;
    while (this.isWaiting) {
      const targets = this.targets();
      const deeds = [...new Set([...this.#paused.flatMap(({ others }) => others), this])].sort((a, b) => a.at - b.at);
      const values = enteredValues(agentsEntries().filter(({ deed }) => deeds.includes(deed)));
      const question: Question = (await press?.question()) ?? {
        title: inPageLanguage(QUESTIONS).send,
        values,
        kind: values.length > 0 ? undefined : "open",
      };
      try {
        if (!confirm) throw new ToolError("denied", "Nothing was sent.");
        await confirm({
          ...question,
          sendsTo: [...new Set([...(question.sendsTo?.split("\n") ?? []), ...targets])].filter(Boolean).join("\n"),
          until: this.#moot.signal,
        });
      } catch (error) {
        if (!this.isAllowed) return this.#deny(error, deeds);
      }
      for (const deed of deeds) for (const target of targets) deed.sent.add(target);
      this.isAllowed ||= !!press;
      const paused = this.#paused;
      this.#paused = paused.filter(({ target }) => !this.allows(target));
      for (const { target, release } of paused) if (this.allows(target)) release(true);
    }
  }

  async #deny(error: unknown, deeds: Deed[]): Promise<void> {
    const { code, message } = isToolError(error) ? error : { code: "cancelled", message: "Nothing was sent." };
    for (const deed of deeds) deed.refuse();
    // The page may have locked its fields until the request ends.
    await until(() => false, UNLOCK_MS);
    for (const deed of deeds.toReversed()) await deed.takeBack();
    const entries = deeds.flatMap((deed) => deed.entries);
    const kept = entries.filter((entry) => !entry.isTakenBack && !isEdited(entry)).map(({ label }) => label);
    const taken =
      kept.length > 0 ? ` These fields keep your value: ${kept.join(", ")}.` : " Your values were taken back.";
    this.#refusal = new ToolError(code, message + (entries.length > 0 ? taken : ""));
  }
}
