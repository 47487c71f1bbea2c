import { useState } from "preact/hooks";
import { decodePath } from "../../core/paths.ts";
import type { CheckStatus } from "../../node/admin/api-types.ts";
import type { CheckReport } from "../../node/check/report.ts";
import { api, download } from "../api.ts";
import { dateTime } from "../format.ts";
import { type ScreenProps, useApi, useJob } from "../hooks.ts";
import { Empty, Failure, Loading } from "../parts/basics.tsx";
import { CheckResult } from "../parts/check-report.tsx";
import { PathForm } from "../parts/path-form.tsx";

const POLL_MS = 1000;

export function Check(screen: ScreenProps) {
  // The server knows of a run that was started before this screen was opened, or in another tab.
  const { value: status, reload } = useApi<CheckStatus>("check-status", { everyMs: POLL_MS });
  const { value: report, set } = useApi<CheckReport | null>("check", { version: status?.checkedAt });
  const job = useJob<void>();
  const saving = useJob<void>();
  const [call, setCall] = useState(false);
  const isRunning = job.isRunning || !!status?.running;
  const check = (path: string) =>
    job.run(async () => set(await api<CheckReport>("check", { path, call }).finally(reload)));
  return (
    <>
      <PathForm screen={screen} button="Check" isBusy={isRunning} onPath={check} />
      <label class="tick">
        <input type="checkbox" checked={call} onChange={({ currentTarget }) => setCall(currentTarget.checked)} />
        Also call each read-only tool once
      </label>
      {isRunning && <Loading>{`Opening ${status?.running ?? "the page"} in Chromium…`}</Loading>}
      <Failure message={job.error ?? saving.error ?? (isRunning ? undefined : status?.failure)} />
      {report === null && !isRunning && (
        <Empty title="No check yet">
          It opens a page as an agent would, and lists what is broken, unsafe or missing. It submits nothing.
        </Empty>
      )}
      {report && !isRunning && (
        <>
          <div class="toolbar">
            <p class="muted" role="status">
              Checked {decodePath(report.url)} on {dateTime(report.checkedAt)}.
            </p>
            <button
              type="button"
              onClick={() => saving.run(() => download("check.html", { checkedAt: report.checkedAt }))}
            >
              Save as HTML
            </button>
          </div>
          <CheckResult report={report} />
        </>
      )}
    </>
  );
}
