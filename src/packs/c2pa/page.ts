import type { PageHandler } from "../../core/page-pack.ts";
import type { InspectInput } from "./inspect.ts";
import { scanImages } from "./scan.ts";
import type { C2paSettings } from "./settings.ts";

export const handlers: Record<string, PageHandler<C2paSettings | undefined>> = {
  scan_images_c2pa: scanImages,
  inspect_image_c2pa: async (input: InspectInput, context) =>
    (await import("./inspect.ts")).inspectImage(input, context),
};
