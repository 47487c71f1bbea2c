// The routes behind the token.

import { z } from "zod";
import { usageOptions } from "../../config/admin.ts";
import { packsOf } from "../../config/packs.ts";
import { MAX_URL_LENGTH } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import type { Pack } from "../../core/pack.ts";
import { parseJson } from "../../core/snapshot.ts";
import { readLimited } from "../../core/streams.ts";
import { generated, jsonResponse } from "../../edge/responses.ts";
import type { CsvPart } from "../usage/csv.ts";
import type { ListedCall } from "../usage/read.ts";
import type { ListedRead } from "../usage/reads.ts";
import { nowInSeconds } from "../usage/store.ts";
import { type Period, RANGE_DAYS } from "../usage/types.ts";
import type { IndexReport } from "./api-types.ts";
import { changeSchema } from "./changes.ts";
import { createChecker } from "./check.ts";
import type { AdminContext } from "./context.ts";
import { listingsOf, shownListings } from "./found.ts";
import { createMetrics } from "./metrics.ts";
import { createProber } from "./probe.ts";
import { readPage } from "./read-page.ts";
import { Recorder } from "./recorder.ts";
import { MAX_PUSHED_PATHS, refreshPages, schedulerOf } from "./refresh.ts";
import { saveChange } from "./save.ts";
import { consoleState } from "./state.ts";
import { listPageTools, tryTool } from "./try-tools.ts";

const MAX_BODY_BYTES = 2 ** 20;

/** Answers with a Response, or with a value to send as JSON. */
export type AdminRoute = (request: Request, query: URLSearchParams) => unknown;

const editRequest = (packs: readonly Pack[]) =>
  z.strictObject({ revision: z.string(), change: changeSchema(packs.map(({ id }) => id)) });
const pageRequest = z.strictObject({ path: z.string() });
const refreshRequest = z.object({ paths: z.array(z.string().min(1).max(MAX_URL_LENGTH)).min(1).max(MAX_PUSHED_PATHS) });
const checkRequest = pageRequest.extend({ call: z.boolean().optional() });
const jsonObject = z.record(z.string(), z.unknown());
const recorderRequest = pageRequest.extend({
  origin: z.string(),
  trial: z.strictObject({ name: z.string(), tool: jsonObject, input: jsonObject }).optional(),
});
const cancelRequest = z.strictObject({ all: z.boolean() });
const trialRequest = z.strictObject({
  tool: z.string(),
  input: jsonObject,
  path: z.string().optional(),
  mayWrite: z.boolean().optional(),
});

/** Our own messages are whole sentences for the owner. The others are for a program's author. */
const explain = (error: z.ZodError) =>
  error.issues.find(({ message }) => message.endsWith("."))?.message ?? z.prettifyError(error);

async function bodyOf<Body>(request: Request, schema: z.ZodType<Body>): Promise<Body> {
  const bytes = await readLimited(request.body, MAX_BODY_BYTES);
  try {
    return schema.parse(parseJson(bytes));
  } catch (error) {
    throw new ToolError("invalid_input", error instanceof z.ZodError ? explain(error) : "The body is not JSON.");
  }
}

/** The first part is awaited, so that a store which cannot be read gives an error and not an empty file. */
async function download<Row>(name: string, read: (after?: Row) => Promise<CsvPart<Row>>): Promise<Response> {
  let part = await read();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      controller.enqueue(Buffer.from(part.text));
      if (part.last) part = await read(part.last);
      else controller.close();
    },
  });
  return generated(body, "text/csv; charset=utf-8", { "content-disposition": `attachment; filename="${name}"` });
}

/** By method and path. */
export function createRoutes(context: AdminContext): Map<string, AdminRoute> {
  const { site, usage, agents } = context;
  const metrics = createMetrics(context);
  const checker = createChecker(context);
  const probe = createProber(context);
  const state = async () => consoleState(context, await probe());
  const recorder = new Recorder(context);
  site.answerRecorder = (request, name) => recorder.answer(request, name);

  /** Waits for the calls in the queue, so that the answer holds them. */
  async function periodOf(query: URLSearchParams): Promise<Period> {
    const days = RANGE_DAYS.find((range) => `${range}` === (query.get("days") ?? "30"));
    if (!days) throw new ToolError("invalid_input", `Give days as one of ${RANGE_DAYS.join(", ")}.`);
    await agents.handOver();
    await usage.flush();
    return { days, now: nowInSeconds(), retentionDays: usageOptions(site.config.usage).retentionDays };
  }

  const routes: Record<string, AdminRoute> = {
    "GET /metrics": async () => {
      await agents.handOver();
      return generated(await metrics.metrics(), metrics.contentType);
    },
    "GET /api/state": state,
    async "POST /api/config"(request) {
      const { revision, change } = await bodyOf(request, editRequest(packsOf(site.config)));
      await saveChange(context, revision, change);
      return state();
    },

    "GET /api/usage": async (_, query) => usage.ask("summarize", await periodOf(query), query.get("filter") ?? ""),
    "GET /api/reads": async (_, query) => usage.ask("summarizeReads", await periodOf(query), query.get("agent") ?? ""),
    async "GET /api/reads.csv"(_, query) {
      const period = await periodOf(query);
      return download<ListedRead>("reads.csv", (after) => usage.ask("readsCsv", period, after));
    },
    "GET /api/failing-steps": () => usage.flush().then(() => usage.ask("failingSteps")),
    async "GET /api/calls.csv"(_, query) {
      const period = await periodOf(query);
      return download<ListedCall>("calls.csv", (after) => usage.ask("callsCsv", period, after));
    },
    "GET /api/misses.csv": (_, query) =>
      download("misses.csv", async () => usage.ask("missesCsv", await periodOf(query))),
    async "POST /api/forget-misses"() {
      await usage.flush();
      await usage.ask("forgetMisses");
    },

    "GET /api/found": async () => shownListings(await listingsOf(site.state())),
    "GET /api/index": (): IndexReport => site.scheduler?.status.report ?? null,
    "POST /api/index": () => schedulerOf(context).refresh(),
    "POST /api/refresh": async (request) => refreshPages(context, [(await bodyOf(request, pageRequest)).path]),
    "POST /refresh": async (request) => refreshPages(context, (await bodyOf(request, refreshRequest)).paths),

    "POST /api/read": async (request) => readPage(context, (await bodyOf(request, pageRequest)).path),
    "POST /api/page-tools": async (request) => listPageTools(context, (await bodyOf(request, pageRequest)).path),
    "POST /api/try": async (request) => tryTool(context, await bodyOf(request, trialRequest)),

    "GET /api/recorder": () => recorder.status(),
    "POST /api/recorder": async (request) => recorder.start(await bodyOf(request, recorderRequest)),
    "POST /api/recorder-cancel": async (request) => recorder.cancel((await bodyOf(request, cancelRequest)).all),

    "GET /api/check": checker.last,
    "GET /api/check-status": checker.status,
    "GET /api/check.html": (_, query) => checker.html(query.get("checkedAt")),
    "POST /api/check": async (request) => checker.run(await bodyOf(request, checkRequest)),
  };
  return new Map(Object.entries(routes));
}

export const toResponse = (answer: unknown): Response =>
  answer instanceof Response ? answer : jsonResponse(answer ?? null);
