import type { Probe } from "../../core/page-pack.ts";

export const probe: Probe = { offers: () => !!document.querySelector("img:not([width='1'])") };
