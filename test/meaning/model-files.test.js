// A tiny model, in a folder and on a stand-in for Hugging Face.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { modelFiles } from "../../src/node/meaning/model/files.ts";
import { poolingOf } from "../../src/node/meaning/model/settings.ts";
import { DEFAULT_MODEL } from "../../src/site/meaning/setting.ts";
import { tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const PAGE = "<!doctype html><title>Sign in to the proxy</title>";
const CONFIG = { model_type: "bert", hidden_act: "gelu", hidden_size: 4, num_hidden_layers: 1, num_attention_heads: 1 };

function safetensors({ layers = 1, missingBytes = 0 } = {}) {
  const shapes = {};
  for (const table of ["word", "position", "token_type"]) shapes[`embeddings.${table}_embeddings.weight`] = [200, 4];
  const add = (name) =>
    Object.assign(shapes, { [`${name}.weight`]: /Norm/.test(name) ? [4] : [4, 4], [`${name}.bias`]: [4] });
  add("embeddings.LayerNorm");
  const parts = `attention.self.query attention.self.key attention.self.value attention.output.dense
    attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm`.split(/\s+/);
  for (let n = 0; n < layers; n++) for (const part of parts) add(`encoder.layer.${n}.${part}`);
  let end = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => {
    const start = end;
    end += shape.reduce((size, length) => size * length, 4) - missingBytes;
    return [name, { dtype: "F32", shape, data_offsets: [start, end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, Buffer.alloc(end, 60)]);
}

const MODEL = {
  "config.json": JSON.stringify({ ...CONFIG, layer_norm_eps: 1e-12 }),
  "tokenizer.json": "{}",
  "tokenizer_config.json": "{}",
  "model.safetensors": safetensors(),
};

let damaged;
const open = (model) => modelFiles(model, { download() {}, damaged: (file) => damaged.push(file) });
beforeEach(() => {
  damaged = [];
  vi.stubEnv("XDG_CACHE_HOME", tempFolder());
  vi.stubEnv("HF_TOKEN", "a-mirrors-token");
  return vi.unstubAllEnvs;
});

/** `head` is its newest commit. `instead` holds what is sent in place of a listed file. */
async function startHub() {
  const hub = { head: "a".repeat(40), instead: {} };
  const entryOf = ([path, content]) => {
    const size = Buffer.byteLength(content);
    const oid = createHash("sha1").update(`blob ${size}\0`).update(content).digest("hex");
    const lfs = { oid: createHash("sha256").update(content).digest("hex") };
    return { type: "file", path, size, ...(path.endsWith(".json") ? { oid } : { oid: "pointer", lfs }) };
  };
  const server = await startOrigin(({ url }, res) => {
    const name = /\/resolve\/\w+\/(.+)/.exec(url)?.[1];
    if (name) res.end(hub.instead[name] ?? MODEL[name]);
    else res.end(JSON.stringify(url.includes("/tree/") ? Object.entries(MODEL).map(entryOf) : { sha: hub.head }));
  });
  vi.stubEnv("HF_ENDPOINT", server.url);
  const commits = () => [
    ...new Set(server.requests.splice(0).flatMap(({ url }) => /\w{40}|main(?=\/)/.exec(url) ?? [])),
  ];
  return Object.assign(hub, server, { commits });
}

describe("a model on the hub", () => {
  it.each([
    ["config.json", PAGE],
    ["tokenizer.json", "[]"],
    ["model.safetensors", MODEL["model.safetensors"].subarray(0, -8)],
    ["model.safetensors", Buffer.from(MODEL["model.safetensors"]).fill(1, 4000, 4001)],
  ])("is not kept with a wrong %s (%#)", async (name, wrong) => {
    const hub = await startHub();
    hub.instead[name] = wrong;
    await expect(open("some/model")).rejects.toThrow(`the ${name} that 127.0.0.1:${hub.port} sent is not the one`);
    hub.instead = {};
    const { folder } = await open("some/model");
    // What was whole is not fetched twice.
    expect(hub.requests.filter(({ url }) => url.endsWith("/config.json"))).toHaveLength(name === "config.json" ? 2 : 1);
    expect(readFileSync(join(folder, "config.json"), "utf8")).toBe(MODEL["config.json"]);
    expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(["Bearer a-mirrors-token"]),
    );
  });

  it("is fetched once, and a damaged file again from the same commit", async () => {
    const hub = await startHub();
    const { network } = await open("some/model");
    const [whole, first] = [readFileSync(network), hub.commits()];
    expect(first).toEqual([hub.head]);
    hub.head = "b".repeat(40);
    await open("some/model");
    expect(hub.requests).toEqual([]);
    writeFileSync(network, whole.subarray(1));
    await open("some/model");
    expect([damaged, hub.commits(), readFileSync(network)]).toEqual([[network], first, whole]);
  });

  it("is the measured commit of the default model, whatever is newest", async () => {
    const hub = await startHub();
    await open(DEFAULT_MODEL);
    expect(hub.commits()).toEqual([expect.stringMatching(/^d6cffd33/)]);
  });

  it("that was kept with no record is fetched again, or used while the hub is away", async () => {
    const hub = await startHub();
    const files = await open("some/model");
    rmSync(join(files.folder, "toolfront.json"));
    writeFileSync(join(files.folder, "tokenizer.json"), PAGE);
    await open("some/model");
    expect(readFileSync(join(files.folder, "tokenizer.json"), "utf8")).toBe("{}");
    rmSync(join(files.folder, "toolfront.json"));
    await hub.close();
    expect(await open("some/model")).toEqual(files);
  });

  it("names a proxy that answers everything with a page", async () => {
    vi.stubEnv("HF_ENDPOINT", (await startOrigin((_, res) => res.end(PAGE))).url);
    await expect(open("some/model")).rejects.toThrow("sent no list of files");
  });
});

it.each([
  [{ "config.json": PAGE }, /config\.json is not a JSON object/],
  [{ "config.json": JSON.stringify({ ...CONFIG, hidden_size: "4" }) }, /no usable hidden_size/],
  [{ "config.json": JSON.stringify({ ...CONFIG, hidden_size: 8 }) }, /another size than its config/],
  [{ "model.safetensors": safetensors({ layers: 2 }) }, /another size than its config/],
  [{ "model.safetensors": safetensors({ missingBytes: 4 }) }, /is of the wrong size/],
  [{ "model.safetensors": safetensors().subarray(0, -8) }, /has \d+ bytes, and should have \d+/],
  [{ "model.safetensors": PAGE }, /is not a safetensors file/],
])("a folder's model is refused, with the cause (%#)", async (files, cause) => {
  await expect(open(tempFolder({ ...MODEL, ...files }))).rejects.toThrow(cause);
});

describe("pooling", () => {
  const pooling = (settings) => poolingOf(tempFolder({ "1_Pooling/config.json": JSON.stringify(settings) }));

  it.each([
    [{ pooling_mode: "cls" }, "cls"],
    [{ pooling_mode: ["cls"] }, "cls"],
    [{ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }, "cls"],
    [{ pooling_mode_cls_token: false, pooling_mode_mean_tokens: true }, "mean"],
    [{ pooling_mode: "mean" }, "mean"],
    [{}, "mean"],
  ])("by %j is %s", (settings, mode) => expect(pooling(settings)).toBe(mode));

  it.each([{ pooling_mode: "max" }, { pooling_mode_lasttoken: true }, { pooling_mode: ["cls", "mean"] }])(
    "by %j is refused, and not taken for the mean",
    (settings) => expect(() => pooling(settings)).toThrow("only cls and mean"),
  );
});
