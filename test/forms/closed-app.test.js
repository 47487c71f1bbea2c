import { expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { form } from "./markup.js";

const startApp = (area) =>
  startOrigin({
    "/": (_, res) => res.writeHead(302, { location: `${area}/` }).end(),
    [`${area}/`]: htmlPage("Notes", `<p>Write a note.</p>${form("note", '<input name="text">')}`),
  });
const toolsOf = async (server) => (await server.waitFor(/Tools: (.*)[\s\S]*Try it/))[1];

test.each(["/admin", "/ghost"])(
  "an application under %s stays closed, and its owner learns how to open it",
  async (area) => {
    const app = await startApp(area);
    const closed = await serve(app.url);
    expect(await toolsOf(closed)).not.toMatch(/search_site|list_site_pages|read_llms_txt/);
    const [, entry] = await closed.waitFor(/add "(.*)" to "exclude"/);
    expect(await (await fetch(`${closed.url}${area}/`)).text()).not.toContain("bridge.js");

    const opened = await serve(app.url, { config: { exclude: [entry] } });
    expect(await toolsOf(opened)).toContain("search_site");
    expect(opened.output()).not.toContain(entry);
    const tab = await openTab(`${opened.url}${area}/`);
    expect((await tab.call("prepare_note", { text: "Hello" })).filled).toEqual(["text"]);
  },
);
