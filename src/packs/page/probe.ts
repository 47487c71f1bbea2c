import type { Probe } from "../../core/page-pack.ts";
import type { PageSettings } from "./options.ts";
import { findThemeAttribute, findThemeClassRoot, findThemeToggles, KEPT_THEME_KEY, MEDIA, PALETTE } from "./signs.ts";

export const probe: Probe<PageSettings> = {
  offers: (id, { settings }) =>
    id === "set_site_theme"
      ? !!(
          settings.theme ||
          findThemeAttribute() ||
          findThemeClassRoot() ||
          findThemeToggles()[0] ||
          document.querySelector(PALETTE)
        )
      : id !== "play_media" || !!(settings.listsMedia || document.querySelector(MEDIA)),
  discovers: () => KEPT_THEME_KEY in localStorage,
};
