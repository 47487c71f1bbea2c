// Listens to the owner in the page and its frames, and keeps the bar up to date.

import { inWords, type RecorderTask } from "../core/recording.ts";
import { MAX_STEPS } from "../core/steps.ts";
import { WIDGET_TAG } from "../core/widget.ts";
import { matches } from "../dom/forms/elements.ts";
import { interceptRequests } from "../dom/gate/requests.ts";
import { mayWrite } from "../dom/gate/writes.ts";
import { neverPause } from "../dom/tree/slices.ts";
import { type View, viewsUnder } from "../dom/views.ts";
import { handOver, showBar } from "./bar.ts";
import { Capture } from "./capture.ts";
import { addOpening, isFull, keepNotes, openNotes } from "./notes.ts";
import { noteMessages, recordingOf } from "./success.ts";

const LOOK_MS = 300;
/** A pointer that moves further is marking text or dragging. */
const CLICK_PX = 8;
/** A request this soon after the owner's click or key comes from it. */
const CAUSED_MS = 1500;

export function record(task: RecorderTask): void {
  // The page must not change between an event and its description.
  neverPause();
  const notes = openNotes(task.ticket);
  const capture = new Capture(notes, task);
  const listening = new AbortController();
  const heard = new WeakSet<object>();
  let down: { x: number; y: number; commit?(): void } | undefined;
  let [touchedAt, selection] = [-CAUSED_MS, ""];

  function noteWrite(): void {
    const last = notes.steps.at(-1);
    if (last && !last.step.open && !last.isSearch && performance.now() - touchedAt < CAUSED_MS) last.mayWrite = true;
  }

  function onNavigate({ destination, formData, navigationType }: NavigateEvent): void {
    const last = notes.steps.at(-1);
    if (navigationType === "traverse") notes.needsOpening = true;
    if (destination.sameDocument) return;
    notes.isLed = true;
    // A button that only loads another address, as a filter's does, reads.
    const url = new URL(destination.url);
    if (
      last &&
      last.step.fill === undefined &&
      !formData &&
      url.search &&
      !capture.access.mayWrite(url) &&
      !wrote.has(last)
    )
      last.mayWrite = false;
    if (formData) noteWrite();
  }
  const wrote = new WeakSet<object>();

  function listenIn(view: View): void {
    heard.add(view.Element);
    interceptRequests(view, (request) => {
      if (!request.isOneWay && request.url.origin === location.origin && mayWrite(request, capture.access)) {
        noteWrite();
        wrote.add(notes.steps.at(-1) ?? {});
      }
      return true;
    });
    function on<Type extends keyof WindowEventMap>(
      type: Type,
      hear: (event: WindowEventMap[Type], path: EventTarget[]) => unknown,
    ): void {
      async function listener(event: WindowEventMap[Type]): Promise<void> {
        const path = event.composedPath() as Element[];
        // Password managers and calendars set the field that has the focus, and some tools set a menu.
        const isOwners = event.isTrusted || (type === "input" && path[0]?.matches?.(":focus,select"));
        if (!isOwners || path.some(({ localName }) => localName === WIDGET_TAG)) return;
        touchedAt = performance.now();
        await hear(event, path);
        keepNotes(notes);
      }
      view.addEventListener(type, listener, { capture: true, signal: listening.signal });
    }
    on("pointerdown", async ({ button, clientX, clientY, ctrlKey, metaKey }, path) => {
      down =
        button === 0 && !ctrlKey && !metaKey
          ? { x: clientX, y: clientY, commit: await capture.beforePress(path) }
          : undefined;
    });
    on("pointerup", ({ clientX, clientY }) => {
      if (down && Math.hypot(clientX - down.x, clientY - down.y) < CLICK_PX) down.commit?.();
      down = undefined;
    });
    on("keydown", async ({ key, isComposing, repeat }, path) => {
      if (isComposing || repeat) return;
      if (key === "Enter" || key === "Escape") await capture.onKey(key, path);
      else if (
        key === " " &&
        (path[0] as Element).matches?.(
          "button,summary,[type=checkbox i],[type=radio i],[role]:not(input,textarea,[contenteditable])",
        )
      )
        (await capture.beforePress(path))?.();
      else capture.update();
    });
    on("beforeinput", (_, path) => capture.onInput(path, false));
    on("input", (_, path) => capture.onInput(path, true));
  }

  async function finish(): Promise<void> {
    capture.update();
    listening.abort();
    clearInterval(timer);
    addOpening(notes);
    const recording = recordingOf(notes, await capture.look(), selection);
    if (await handOver(task, { recording }, "Recorded.")) keepNotes(undefined);
  }

  function look(): void {
    for (const view of viewsUnder()) if (!heard.has(view.Element)) listenIn(view);
    capture.update();
    noteMessages(notes);
    // A field marks its own text as it takes the focus.
    const focused = document.activeElement;
    if (focused?.localName !== WIDGET_TAG)
      selection = focused && matches(focused, "input,textarea") ? "" : `${getSelection() ?? ""}`;
    const last = notes.steps.at(-1);
    const advice = isFull(notes)
      ? `A tool has at most ${MAX_STEPS} steps, so no more are recorded.`
      : last
        ? `${notes.steps.length}. ${inWords({ ...last.step, with: last.step.role === "checkbox" ? last.step.with : "…" })}`
        : "Do the job once, then press Finish.";
    showBar({ headline: "● Recording", advice, action: { label: "Finish", run: finish } });
  }

  const { signal } = listening;
  window.navigation?.addEventListener("navigate", onNavigate, { signal });
  addEventListener("pagehide", () => keepNotes(notes), { signal });
  // A page from the back/forward cache would go on from notes that are out of date.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal });
  document.addEventListener("load", look, { capture: true, signal });
  const timer = setInterval(look, LOOK_MS);
  keepNotes(notes);
  look();
}
