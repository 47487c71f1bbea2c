// What the owner sees of the recorder, and how its result reaches the dashboard.
import { RECORDER_ROUTE, type RecorderTask, TICKET_KEY } from "../core/recording.ts";
import { asOwn } from "../dom/gate/cause.ts";
import { type Notice, showNotice } from "../dom/notice.ts";

let shown: { text: string; dialog?: Element; end: AbortController } | undefined;

export function showBar(notice: Notice): void {
  const text = notice.headline + notice.advice;
  // Outside a modal dialog, the bar could not be pressed.
  const dialog = [...document.querySelectorAll("dialog:modal")].at(-1);
  if (shown?.text === text && shown.dialog === dialog) return;
  shown?.end.abort();
  shown = { text, dialog, end: new AbortController() };
  showNotice({ lang: "en", ...notice }, shown.end.signal);
}

/** True once the server has it. Otherwise the bar offers to send it again. */
export async function handOver(task: RecorderTask, result: object, headline: string): Promise<boolean> {
  const address = new URL(`${RECORDER_ROUTE}?${task.ticket}`, import.meta.url);
  const response = await asOwn(() => fetch(address, { method: "POST", body: JSON.stringify(result) })).catch(() => {});
  shown?.end.abort();
  shown = undefined;
  if (response?.ok) {
    sessionStorage.removeItem(TICKET_KEY);
    showBar({ headline, advice: "Go back to the dashboard. You can close this tab.", closeLabel: "Close" });
    return true;
  }
  const advice =
    response?.status === 404
      ? "This recording has been cancelled, or is over an hour old. Start again from the dashboard."
      : `Toolfront ${response ? `answered with status ${response.status}` : "did not answer"}.`;
  return new Promise((resolve) => {
    const run = () => resolve(handOver(task, result, headline));
    showBar({ headline: "It was not sent.", advice, action: { label: "Send again", run } });
  });
}
