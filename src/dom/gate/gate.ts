// The one gate for what an agent's clicks and input set off. It stands from the first of them until the page goes.
import type { Access } from "../../core/access.ts";
import { routeOf } from "../../site/addresses.ts";
import { type View, viewsUnder } from "../views.ts";
import { isJustTouched, leadToNextPage, visit } from "../visit.ts";
import { causeNow, followCauses, isActor, setActor, within } from "./cause.ts";
import { Deed, type DeedOptions, targetOf } from "./deed.ts";
import { accept, agentsEntries, noteTouch } from "./entries.ts";
import { judgeRequest, stillAgents, unallowed } from "./judge.ts";
import { interceptLeaving, interceptSubmitCalls, stopEvent } from "./leaving.ts";
import { interceptRequests } from "./requests.ts";
import { wrap } from "./wrap.ts";

/** By a class of each window, since a frame keeps its `window` when it loads another page. */
const guarded = new WeakSet<object>();

let onDialog: ((text: string, isDeclined: boolean) => void) | undefined;

/** Hears of the page's own `alert()`, `confirm()` and `prompt()`, until `signal` aborts. */
export function watchDialogs(listener: typeof onDialog, signal: AbortSignal): void {
  onDialog = listener;
  signal.addEventListener("abort", () => (onDialog = undefined));
}

/** Whether a step out of the page is stopped. Where the visitor is asked, `replay` takes it after Allow. */
function stops(deed: Deed | undefined, target: string, replay: () => void): boolean {
  if (!deed) return false;
  if (deed.options.leaving !== "ask") deed.hasTriedLeaving ||= target !== "";
  else if (!deed.refusedAt) deed.pause(target).then((isSent) => isSent && within(deed, replay));
  return true;
}

function stopsSubmit(form: HTMLFormElement, replay: () => void): boolean {
  const cause = causeNow();
  const attribute = (name: string) => Element.prototype.getAttribute.call(form, name) ?? "";
  const action = URL.parse(attribute("action"), document.baseURI) ?? new URL(location.href);
  const target = targetOf(attribute("method").toUpperCase() || "GET", action);
  const actor = unallowed(cause);
  if (actor && target.startsWith("GET ") && actor.options.press?.mayOpen(action)) return false;
  if (actor) return actor.options.leaving !== "pass" && stops(actor, target, replay);

  const isInForm = (part: Element) => Node.prototype.contains.call(form, part);
  const inForm = agentsEntries().filter(({ parts, isTakenBack }) => !isTakenBack && parts.some(isInForm));
  // A menu that submits as the visitor changes it is their way of sending.
  const sender =
    cause ??
    (isJustTouched() && visit.touchedAt > (inForm.at(-1)?.deed.at ?? 0) ? { at: performance.now() } : undefined);
  const deed = stillAgents(inForm, sender).at(-1)?.deed;
  if (!deed || (!sender && visit.touchedAt < deed.at)) return stops(deed, target, replay);
  deed.pause(target).then((isSent) => isSent && within({ at: performance.now() }, replay));
  return true;
}

function stopsLoad(url: URL | undefined, view: View, access: Access): boolean {
  const deed = unallowed(causeNow());
  // A form's submit has been judged already. A frame may load what it likes by GET, as editors and captchas do.
  if (!deed || deed.options.leaving === "pass" || (view !== window && url && !access.mayWrite(url))) return false;
  if (!url) return stops(deed, "POST", () => deed.options.press?.again());
  if (view !== window || !deed.options.press?.mayOpen(url))
    return stops(deed, targetOf("GET", url), () => view.location.assign(url));
  leadToNextPage();
  return false;
}

/** Links that open elsewhere fire no `navigate` event here. */
const linkOpeningElsewhere = (event: Event) =>
  (event.composedPath() as HTMLAnchorElement[]).find(
    ({ localName, href, target }) => localName === "a" && href && !["", "_self"].includes(target),
  );

function onSubmit(event: Event): void {
  const form = event.target as HTMLFormElement;
  const replay = () => HTMLFormElement.prototype.requestSubmit.call(form, (event as SubmitEvent).submitter);
  if (stopsSubmit(form, replay)) stopEvent(event);
}

/** For a window, or a shadow root, which `submit` does not leave. */
export const guardSubmitsIn = (root: EventTarget): void => root.addEventListener("submit", onSubmit, true);

function guardLeaving(view: View, access: Access): void {
  guardSubmitsIn(view);
  const submit = (form: HTMLFormElement) => view.HTMLFormElement.prototype.submit.call(form);
  interceptSubmitCalls((form) => stopsSubmit(form, () => submit(form)), undefined, view);
  interceptLeaving((url) => stopsLoad(url, view, access), undefined, view);

  const stopsWindow = (address: string, open: () => void) =>
    stops(unallowed(causeNow()), `GET ${URL.parse(address, view.document.baseURI) ?? address}`, open);
  view.addEventListener("click", (event) => {
    const link = !event.defaultPrevented && linkOpeningElsewhere(event);
    if (link && stopsWindow(link.href, () => view.open(link.href, link.target, "noopener"))) event.preventDefault();
  });
  wrap(view, "open", (open) => (...args) => {
    const replay = () => open.apply(view, args);
    return stopsWindow(`${args[0] ?? ""}`, replay) ? null : replay();
  });

  // The page's own question would stop every script, the agent's answer too, so it gets a no until ours is allowed.
  const stopsQuestion = (deed = unallowed(causeNow())) =>
    isActor(deed) && stops(deed, "", () => deed?.options.press?.again());
  for (const name of ["alert", "confirm", "prompt"] as const) {
    const ask = view[name] as (text?: string, preset?: string) => string | boolean | null | undefined;
    Reflect.set(view, name, (...args: [text?: string]) => {
      if (name !== "alert" && stopsQuestion()) return name === "confirm" ? false : null;
      const answer = ask.apply(view, args);
      const isDeclined = answer === false || answer === null;
      onDialog?.(`${args[0] ?? ""}${name === "alert" || isDeclined ? "" : " (The visitor said yes.)"}`, isDeclined);
      return answer;
    });
  }
}

function guard(view: View, access: Access): void {
  if (guarded.has(view.Element)) return;
  guarded.add(view.Element);
  followCauses(view);
  interceptRequests(view, (request) => judgeRequest(request, access));
  guardLeaving(view, access);
  for (const type of ["pointerdown", "keydown", "beforeinput", "input"]) {
    const onTouch = (event: Event) =>
      (type === "input" ? !causeNow() && event.isTrusted : event.isTrusted) &&
      noteTouch(event.composedPath(), type === "input");
    view.addEventListener(type, onTouch, true);
  }
  view.document.addEventListener("load", () => guardAll(access), true);
  if (view !== window) return;
  window.navigation?.addEventListener("currententrychange", ({ from }) => {
    const [before, deed] = [new URL(from.url ?? location.href), unallowed(causeNow())];
    if (deed?.options.press && (before.pathname !== location.pathname || routeOf(before) !== routeOf(location)))
      visit.isLed = true;
  });
}

function guardAll(access: Access): void {
  for (const view of viewsUnder()) guard(view, access);
}

/** A deed for which the visitor has not been asked. */
export function unasked(access: Access, options: DeedOptions): Deed {
  guardAll(access);
  return new Deed(options);
}

/** Runs steps that the visitor has allowed. If the prompt showed the `enteredValues`, those become the visitor's. */
export async function asAllowed<T>(access: Access, work: () => Promise<T>, { showedEntries = false } = {}): Promise<T> {
  guardAll(access);
  for (const { deed, isTakenBack } of showedEntries ? agentsEntries() : []) if (!isTakenBack) deed.allow();
  accept(({ deed }) => deed.isAllowed);
  setActor({ at: showedEntries ? performance.now() : 0 });
  try {
    return await work();
  } finally {
    setActor(undefined);
  }
}
