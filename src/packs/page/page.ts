import { createAccess } from "../../core/access.ts";
import type { PageModule } from "../../core/page-pack.ts";
import { playMedia } from "./media.ts";
import { navigate } from "./navigate.ts";
import type { PageSettings } from "./options.ts";
import { restoreTheme, setTheme } from "./theme.ts";

type Module = Required<PageModule<PageSettings>>;

export const handlers: Module["handlers"] = {
  navigate_to_page: navigate,
  set_site_theme: setTheme,
  play_media: playMedia,
};

/** Finds no tools: this is the hook that runs as pages load and change. */
export const discover: Module["discover"] = ({ settings, access }) => {
  restoreTheme(createAccess(access), settings.theme);
  return [];
};
