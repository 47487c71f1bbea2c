// Fetches a model's files from Hugging Face, all from one commit, and each checked against the hub's list.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { downloadFile, HubApiError, type ListFileEntry, listFiles, modelInfo } from "@huggingface/hub";
import { messageOf } from "../../../core/errors.ts";

const MAX_FILE_BYTES = 4 * 2 ** 30;
const MAX_LISTED_FILES = 10_000;

export type OnDownload = (bytes: number, total: number) => void;

export interface HubModel {
  revision: string;
  has(name: string): boolean;
  /** Whether this local file is the hub's. */
  isAt(name: string, file: string): Promise<boolean>;
  /** It throws, before its end, unless the bytes are those that the hub lists. */
  download(name: string, onDownload: OnDownload): AsyncIterable<Uint8Array>;
}

function hubAccess() {
  const hubUrl = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const token = process.env.HF_TOKEN;
  // Not the library's `accessToken`, which refuses a mirror's own kind of token.
  const withToken: typeof fetch = (url, init) => {
    const request = new Request(url, init);
    if (token && request.url.startsWith(`${hubUrl}/`)) request.headers.set("authorization", `Bearer ${token}`);
    return fetch(request);
  };
  return { hubUrl, fetch: withToken };
}

/** Without a `revision`, the newest. */
export async function findOnHub(model: string, revision?: string): Promise<HubModel> {
  const repo = { type: "model", name: model } as const;
  const access = hubAccess();
  const { host } = new URL(access.hubUrl);
  const files = new Map<string, ListFileEntry>();
  try {
    revision ??= (await modelInfo({ ...access, name: model, revision: "main", additionalFields: ["sha"] })).sha;
    for await (const file of listFiles({ ...access, repo, revision, recursive: true }))
      if (files.set(file.path, file).size >= MAX_LISTED_FILES) break;
  } catch (error) {
    if (error instanceof HubApiError)
      throw new Error(`${host} answered ${error.statusCode}. Check the name, or give a folder, as "./model"`);
    if (error instanceof SyntaxError) throw new Error(`${host} sent no list of files. Is a proxy in the way?`);
    throw new Error(`${host} did not answer (${messageOf((error as Error).cause ?? error)})`);
  }

  async function* checked(path: string, chunks: AsyncIterable<Uint8Array> | [], onBytes?: OnDownload) {
    const { size = 0, oid, lfs } = files.get(path) ?? {};
    // A large file is known by its SHA-256, and any other by Git's hash.
    const hash = lfs ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > size) break;
      hash.update(chunk);
      onBytes?.(bytes, size);
      yield chunk;
    }
    if (bytes !== size || hash.digest("hex") !== (lfs?.oid ?? oid))
      throw new Error(`the ${path} that ${host} sent is not the one that it lists. Is a proxy in the way?`);
  }

  return {
    revision,
    has: (path) => files.has(path),
    isAt: (path, file) =>
      finished(Readable.from(checked(path, createReadStream(file))).resume()).then(
        () => true,
        () => false,
      ),
    async *download(path, onDownload) {
      const { size = 0, oid: etag = "" } = files.get(path) ?? {};
      if (size > MAX_FILE_BYTES) throw new Error(`its ${path} is larger than the limit of 4 GiB`);
      const url = `${access.hubUrl}/${model}/resolve/${revision}/${path}`;
      const blob = await downloadFile({ ...access, repo, path, downloadInfo: { size, etag, url } });
      yield* checked(path, blob?.stream() ?? [], onDownload);
    },
  };
}
