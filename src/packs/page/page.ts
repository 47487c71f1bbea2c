import { createAccess } from "../../core/access.ts";
import type { PageModule } from "../../core/page-pack.ts";
import { navigate } from "../../dom/navigation/navigate.ts";
import { dropRun } from "../../dom/steps/stored.ts";
import { playMedia } from "./media.ts";
import type { PageSettings } from "./options.ts";
import { restoreTheme, setTheme } from "./theme.ts";

type Module = Required<PageModule<PageSettings>>;

export const handlers: Module["handlers"] = {
  navigate_to_page(input: { path: string }, context) {
    dropRun();
    return navigate(input, context);
  },
  set_site_theme: setTheme,
  play_media: playMedia,
};

/** Finds no tools: this is the hook that runs as pages load and change. */
export const discover: Module["discover"] = ({ settings, access }) => {
  restoreTheme(createAccess(access), settings.theme);
  return [];
};
