import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OldHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CLI } from "../support/cli.js";
import { stopLater } from "../support/teardown.js";

const INFO = { name: "test", version: "1.0.0" };
const OFFICIAL = {
  2025: { create: (options, info = INFO) => new OldClient(info, options), Http: OldHttp, Stdio: OldStdio },
  2026: {
    create: (options, info = INFO) =>
      new Client(info, { ...options, versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
  },
};
export const GENERATIONS = Object.keys(OFFICIAL);

async function connect(client, transport) {
  stopLater(() => client.close());
  await client.connect(transport);
  return {
    client,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: (name, input = {}) => client.callTool({ name, arguments: input }),
  };
}

/** The official client of one protocol generation, connected to a site's endpoint. */
export function endpointClient(generation, site, headers, name = INFO.name) {
  const { create, Http } = OFFICIAL[generation];
  return connect(
    create(undefined, { ...INFO, name }),
    new Http(new URL(`${site.url}/.webmcp/mcp`), { requestInit: { headers } }),
  );
}

/** The same, connected to `toolfront relay`. */
export function relayClient(generation, args, options) {
  const { create, Stdio } = OFFICIAL[generation];
  const command = { command: process.execPath, args: [CLI, "relay", ...args], env: process.env, stderr: "ignore" };
  return connect(create(options), new Stdio(command));
}
