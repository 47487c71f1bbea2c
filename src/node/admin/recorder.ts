// The one task that the owner's browser is doing on the site: recording a tool, or trying one.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { actingLimits } from "../../config/packs.ts";
import { parseConfig } from "../../config/parse.ts";
import { resolveOnSite } from "../../core/access.ts";
import { rulesOf } from "../../core/action-rules.ts";
import { ToolError } from "../../core/errors.ts";
import { RECORDER_ROUTE, type RecorderTask, type Recording, TICKET_KEY } from "../../core/recording.ts";
import { parseJson } from "../../core/snapshot.ts";
import { MAX_STEPS } from "../../core/steps.ts";
import { readLimited } from "../../core/streams.ts";
import { plan } from "../../edge/plan.ts";
import { errorResponse, generated, jsonResponse, notFound } from "../../edge/responses.ts";
import type { RecorderRequest, RecorderStatus } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";

const TICKET_MS = 3_600_000;
const MAX_RESULT_BYTES = 2 ** 20;

/** It loads the bridge on any site, also where a stranger's first page has no tag. */
const LANDING = '<!doctype html><title>Toolfront</title><script type="module" src="bridge.js"></script>';

const texts = z.array(z.string()).max(200);
const recordedStep = z.looseObject({
  step: z.record(z.string(), z.union([z.string(), z.boolean()])),
  pick: z.enum(["in", "press"]).optional(),
  rows: z.string().optional(),
  schema: z.looseObject({ enum: z.array(z.string()).optional() }).optional(),
});
const recording = z.object({
  steps: z.array(recordedStep).max(MAX_STEPS),
  leftOut: texts,
  messages: texts,
  echoes: texts,
  labels: texts,
  selection: z.string(),
  paths: z.tuple([z.string(), z.string()]),
});

export class Recorder {
  readonly #context: AdminContext;
  #task: (RecorderTask & { link: string; endsAt: number }) | undefined;
  #recorded: RecorderStatus["recorded"];
  #tried: RecorderStatus["tried"];

  constructor(context: AdminContext) {
    this.#context = context;
  }

  get #current() {
    return this.#task && Date.now() < this.#task.endsAt ? this.#task : undefined;
  }

  status(): RecorderStatus {
    const task = this.#current;
    return {
      origins: [...new Set([publicOrigin(this.#context), this.#context.url])],
      waitsFor: task && { link: task.link },
      recorded: this.#recorded,
      tried: this.#tried,
    };
  }

  start({ path, origin, trial }: RecorderRequest): RecorderStatus {
    const { config, manifest, prefix, base, access } = this.#context.site.state().plan;
    if (!config.enabled) throw new ToolError("unavailable", "The master switch is off, so pages load no recorder.");
    if (!this.status().origins.includes(origin))
      throw new ToolError("invalid_input", "The site is not at that address.");
    const url = resolveOnSite(path, { origin, base, access });
    const ticket = randomBytes(24).toString("base64url");
    const rules = rulesOf(actingLimits(config, "custom"));
    this.#task = {
      ticket,
      start: url.href.slice(url.origin.length),
      access: manifest.access,
      rules,
      trial: trial && this.#planned(trial, rules),
      link: `${origin}${prefix}${RECORDER_ROUTE}#${TICKET_KEY}=${ticket}`,
      endsAt: Date.now() + TICKET_MS,
    };
    this.#tried = undefined;
    return this.status();
  }

  /** Throws the error that saving this tool would give. */
  #planned({ name, tool, input }: NonNullable<RecorderRequest["trial"]>, settings: unknown): RecorderTask["trial"] {
    const alone = parseConfig({ packs: { custom: { tools: { [name]: tool } } } }, "The tool");
    const planned = plan(alone, undefined, { server: true }).tools.find(({ pack }) => pack === "custom");
    const { manifest } = this.#context.site.state().plan;
    const own = { ...manifest, packs: { custom: { settings } }, usage: undefined };
    return planned && { manifest: { ...own, tools: [planned] }, tool: planned, input };
  }

  /** Ends the task. With `all`, what was recorded goes too. */
  cancel(all: boolean): RecorderStatus {
    this.#task = undefined;
    if (all) [this.#recorded, this.#tried] = [undefined, undefined];
    return this.status();
  }

  /** For the public port. Without the ticket, there is no recorder. */
  async answer(request: Request, name: string): Promise<Response> {
    const task = this.#current;
    if (task && name === RECORDER_ROUTE && request.method === "GET")
      return generated(LANDING, "text/html; charset=utf-8");
    const [given, wanted] = [new URL(request.url).search.slice(1), task?.ticket ?? ""].map((text) => Buffer.from(text));
    if (!task || !given || !wanted || given.length !== wanted.length || !timingSafeEqual(given, wanted))
      return notFound();
    if (request.method === "POST") return this.#take(request, task);
    const script = await readFile(new URL("../../recorder.js", import.meta.url), "utf8");
    // As text for JSON.parse: in an object literal, a key named __proto__ would not be data.
    return generated(
      `const TASK=JSON.parse(${JSON.stringify(JSON.stringify(task))});${script}`,
      "text/javascript; charset=utf-8",
    );
  }

  async #take(request: Request, { ticket, trial, start, link }: RecorderTask & { link: string }): Promise<Response> {
    try {
      const body = parseJson<{ result?: unknown; recording?: unknown }>(
        await readLimited(request.body, MAX_RESULT_BYTES),
      );
      if (trial) this.#tried = { result: body.result };
      else
        this.#recorded = {
          id: ticket,
          start,
          origin: new URL(link).origin,
          recording: recording.parse(body.recording) as Recording,
        };
    } catch {
      return errorResponse(400, "invalid_input", `That is no recording of at most ${MAX_RESULT_BYTES} bytes.`);
    }
    this.#task = undefined;
    return jsonResponse({});
  }
}
