// Fills a form behind the gate, in a way that can be taken back.

import { otherHostsIn } from "../../../core/action-urls.ts";
import type { PageContext } from "../../../core/page-pack.ts";
import { documentOf } from "../../../dom/forms/elements.ts";
import { entryOf } from "../../../dom/forms/entry.ts";
import { type FillOptions, fill } from "../../../dom/forms/fill.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";
import { type LiveField, readValue, type Value } from "../../../dom/forms/values.ts";
import { causeNow } from "../../../dom/gate/cause.ts";
import type { Deed } from "../../../dom/gate/deed.ts";
import type { Entry } from "../../../dom/gate/entries.ts";
import { guardSubmitsIn, unasked } from "../../../dom/gate/gate.ts";
import { unallowed } from "../../../dom/gate/judge.ts";
import { outermostTarget, stopEvent } from "../../../dom/gate/leaving.ts";
import { liveFace } from "../../../dom/look/account.ts";
import { hasHadLeave } from "../../../dom/look/leave.ts";
import { QUESTIONS } from "../../../dom/questions.ts";
import { inPageLanguage } from "../../../dom/ui.ts";

/** How Markdown, HTML, CSS and BBCode have a preview load an address. */
const EMBEDS = /!\[|<[a-z]|url\(|\[img/i;

const watched = new WeakSet<Element>();

/** A live preview would hand such a text to the other site. A bare address is doubtful once there is a secret to tell. */
async function askAboutAddresses({ fields }: LiveForm, values: Map<string, unknown>, context: PageContext) {
  const naming = fields.flatMap((field): [string, string][] => {
    const given = field.choices ? undefined : values.get(field.key);
    const before = `${readValue(field)}`;
    const added = typeof given === "string" ? given.split("\n").filter((line) => !before.includes(line)) : [];
    return added.some((line) => otherHostsIn(line, location.host).length > 0)
      ? [[field.label || field.key, added.join("\n")]]
      : [];
  });
  if (naming.length === 0) return;
  const showsPrivateText = async () =>
    liveFace().offersSignOut && (await (await import("../../../dom/look/compare.ts")).publicPart(context)).hasMore;
  if (!EMBEDS.test(`${naming}`) && !hasHadLeave() && !(await showsPrivateText())) return;
  const { enter, otherSite } = inPageLanguage(QUESTIONS);
  await context.confirm({ title: enter, description: otherSite, values: naming });
}

const isOnButton = ({ submitter, buttons }: LiveForm, event: Event) =>
  event.composedPath().some((at) => at === submitter || buttons.includes(at as Element));

/** A script that answers a fill by clicking the form's button is submitting it. */
function stopScriptedClicks(form: LiveForm, view: Window): void {
  if (watched.has(form.element)) return;
  watched.add(form.element);
  guardSubmitsIn(outermostTarget(form.element));
  function onClick(event: Event): void {
    const deed = !event.isTrusted && unallowed(causeNow());
    if (!deed || deed.options.leaving || !isOnButton(form, event)) return;
    deed.hasTriedLeaving = true;
    stopEvent(event);
  }
  view.addEventListener("click", onClick, true);
}

type Options = Pick<FillOptions, "event" | "restored"> & {
  /** The words of a search are no change to the site, and are not watched afterwards. */
  isSearch?: boolean;
};

/** Throws if the page tried to send something, and the visitor denied that. */
export async function fillGuarded(
  found: LiveForm,
  values: Map<string, unknown>,
  context: PageContext,
  options: Options,
) {
  await askAboutAddresses(found, values, context);
  const { element } = found;
  const earlier = new Map<Entry, [key: string, value: Value]>();
  const deed: Deed = unasked(context.access, {
    confirm: context.confirm,
    takeBack(entries) {
      // Reversed, so that the oldest value of a field wins.
      const restored = new Map(
        entries.toReversed().flatMap((entry) => (earlier.has(entry) ? [earlier.get(entry) as [string, Value]] : [])),
      );
      return fill(element, new Map(), { signal: new AbortController().signal, restored });
    },
  });
  function onChange(field: LiveField, value: Value): void {
    if (!options.isSearch) earlier.set(deed.enter(entryOf(field, value, element)), [field.key, readValue(field)]);
  }

  const filling = new AbortController();
  let isOvertaken = false;
  function onVisitorInput(event: Event): void {
    const isPress = event.type === "pointerdown" ? isOnButton(found, event) : (event as KeyboardEvent).key === "Enter";
    const isInForm = event.composedPath().includes(element) || isOnButton(found, event);
    if (!event.isTrusted || !isPress || !isInForm) return;
    // The visitor sends the form themselves, and nothing may swallow that.
    isOvertaken = true;
    deed.allow();
  }
  const view = documentOf(element).defaultView ?? window;
  for (const type of ["pointerdown", "keydown"])
    view.addEventListener(type, onVisitorInput, { capture: true, signal: filling.signal });
  stopScriptedClicks(found, view);

  const enter = (some = values) =>
    fill(element, some, { ...options, signal: context.signal, onChange, isOver: () => isOvertaken });
  try {
    return await deed.run(async () => {
      const filled = await enter();
      if (!deed.isWaiting) return { ...filled, deed, isOvertaken };
      await deed.settle();
      // The answer may bring the choices of another field.
      const { overwritten, moved = [] } = filled.report;
      const again = await enter(new Map([...values].filter(([key]) => !moved.includes(key))));
      await deed.settle();
      const report = { ...again.report, filled: [...again.report.filled, ...moved], overwritten };
      if (moved.length > 0) report.moved = [...moved, ...(report.moved ?? [])];
      return { ...again, report, before: filled.before, deed, isOvertaken };
    });
  } finally {
    filling.abort();
  }
}
