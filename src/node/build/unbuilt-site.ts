import { decodePath } from "../../core/paths.ts";
import { isHtmlType } from "../../edge/headers.ts";
import { type FolderOptions, serveFolder } from "../http/folder-server.ts";
import { type Loopback, listenerOf, serveOnLoopback } from "../http/loopback.ts";
import { SiteClient } from "../indexing/crawl/client.ts";
import { withoutTag } from "./page-tag.ts";

/** Serves a folder as it was before any build, so that building again reads the same site. */
export async function serveUnbuilt(folder: string, options: FolderOptions, ownFiles: Set<string>): Promise<Loopback> {
  const files = await serveFolder(folder, () => options);
  const client = new SiteClient({ connect: files.origin, origin: files.origin, aliases: [] });
  const view = await serveOnLoopback(
    listenerOf(async ({ url, method }) => {
      const { pathname, search } = new URL(url);
      if (ownFiles.has(decodePath(pathname.slice(options.base.length)))) return new Response(null, { status: 404 });
      const response = await client.fetch(pathname + search, { method });
      if (!isHtmlType(response.headers.get("content-type"))) return response;
      response.headers.delete("content-length");
      return new Response(withoutTag(Buffer.from(await response.arrayBuffer())), response);
    }),
  );
  return {
    origin: view.origin,
    close() {
      view.close();
      void client.close();
      files.close();
    },
  };
}
