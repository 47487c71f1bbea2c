import { inputOf } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import { options, type PageOptions, type PageSettings } from "./options.ts";
import { themesOf } from "./theme-names.ts";

const IN_PAGE = { effect: "page", runs: "page" } as const;

export const page: Pack<PageOptions, PageSettings> = {
  id: "page",
  summary: "Opens pages, switches the theme and plays audio and video in the visitor's tab.",
  options,
  plan: ({ theme, media }) => ({
    tools: [
      {
        name: "navigate_to_page",
        description: "Open a page of this site in the visitor's tab.",
        inputSchema: inputOf({ path: { type: "string", description: "Path or URL" } }, ["path"]),
        ...IN_PAGE,
      },
      {
        name: "set_site_theme",
        description: "Switch this site's colour theme.",
        inputSchema: inputOf({ theme: { type: "string", enum: themesOf(theme) } }, ["theme"]),
        trustedResult: true,
        ...IN_PAGE,
      },
      {
        name: "play_media",
        description: "Play this page's audio or video by name. An unknown name lists them.",
        inputSchema: inputOf({ name: { type: "string", maxLength: 500 } }),
        data: media,
        ...IN_PAGE,
      },
    ],
    settings: { theme, ...(media && { listsMedia: true }) },
  }),
};
