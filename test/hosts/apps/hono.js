import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { toolfront } from "toolfront";

const app = new Hono().use(compress(), serveStatic({ root: "public" }));
const handle = toolfront();

serve(
  {
    fetch: (request, { incoming }) => handle(request, app.fetch, incoming.socket.remoteAddress),
    hostname: "127.0.0.1",
    port: 0,
  },
  ({ port }) => console.log(`port ${port}`),
);
