// What a press will send, as far as the page's fields tell.
import { shorten } from "../../core/shorten.ts";
import { PER_COPY } from "../../text/forms/form.ts";
import { attributeOf, isTag, matches, selectAll } from "../forms/elements.ts";
import { type LiveForm, readLiveForm } from "../forms/read.ts";
import { FIELDS } from "../forms/roots.ts";
import { asText, isEmpty, shownValue } from "../forms/values.ts";
import { addressOf, around, DIALOG, isTicked, ROW, TICK } from "./controls.ts";

const MAX_HIDDEN_CHARS = 80;
/** WordPress's and Django's ways of saying where the visitor came from. */
const NOT_A_VALUE = /referer|^(next|redirect_to)$/i;

export interface Sending {
  values: [label: string, value: string][];
  sendsTo?: string;
  /** Changes with all that would be sent, shown or not. */
  fingerprint: string;
}

export const submits = (control: Element): boolean =>
  (isTag(control, "button") || isTag(control, "input")) && /^(submit|image)$/.test(control.type) && !!control.form;

/** The fields that go with a press: its form's if it is that form's button, else those of its row or dialog. */
function fieldsFor(control: Element, form: LiveForm | undefined): LiveForm | undefined {
  if (form && (submits(control) || form.buttons.includes(control))) return form;
  const holder = matches(control, TICK) ? undefined : around(control, `${ROW},${DIALOG}`);
  return holder && selectAll(holder, FIELDS).length > 0 ? readLiveForm(holder) : undefined;
}

export function sendingOf(control: Element, label: string, ownForm: LiveForm | undefined): Sending {
  const form = fieldsFor(control, ownForm);
  const values = (form?.fields ?? []).flatMap((field): Sending["values"] => {
    const value = shownValue(field);
    return value !== false && isEmpty(value) ? [] : [[field.label || field.key, asText(value)]];
  });
  const own = new Set(
    form?.fields.flatMap(({ control: part, choices = [] }) => [part, ...choices.map(({ element }) => element)]),
  );
  const unseen = (form?.controls ?? []).flatMap(({ element, type }): Sending["values"] => {
    const [name, value] = [attributeOf(element, "name"), `${Reflect.get(element, "value") ?? ""}`];
    const isSent =
      !own.has(element) &&
      !/^(submit|image|button|reset)$/.test(type) &&
      isTicked(element) !== false &&
      !matches(element, ":disabled");
    return name && value && isSent && !PER_COPY.test(name) && !NOT_A_VALUE.test(name) ? [[name, value]] : [];
  });
  const state = matches(control, TICK) ? isTicked(control) : undefined;
  if (state !== undefined)
    values.push([label, `${asText(state)} → ${asText(!state || matches(control, "[type=radio i],[role*=radio]"))}`]);

  const target = submits(control)
    ? (URL.parse(attributeOf(control, "formaction") ?? "", form?.action) ?? undefined)
    : addressOf(control);
  const sendsTo = target && (target.origin === location.origin ? target.pathname + target.search : target.href);
  const backed = form?.fields.map(({ backing }) => backing && Reflect.get(backing, "value"));
  const attributes = ["value", "name", "data-id", "data-url"].map((name) => attributeOf(control, name));
  return {
    values: [...values, ...unseen.map(([name, value]): [string, string] => [name, shorten(value, MAX_HIDDEN_CHARS)])],
    sendsTo,
    fingerprint: JSON.stringify([values, unseen, sendsTo, backed, attributes]),
  };
}
