// A pack that acts in the page follows the forms pack until the config names it. Its switch shows what comes of that.
import { isPackChosen, isPackOn, packOptions } from "../../config/derived.ts";
import { actingLimits, packsOf } from "../../config/packs.ts";
import type { Config } from "../../config/schema.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import type { PackSwitch } from "./api-types.ts";

const FOLLOWS_FORMS = "It is off because forms are off or limited to a list.";

interface Offered {
  pack: string;
  onServer?: boolean;
  hidden?: boolean;
}

/** `tools` is undefined until the site is indexed. */
export function packSwitches(config: Config, tools: Offered[] | undefined): PackSwitch[] {
  return packsOf(config).map((pack) => {
    const { id, summary, acting, listings, discoverable } = pack;
    const own = tools?.filter((tool) => tool.pack === id);
    const isChosen = isPackChosen(config, id);
    const isHeld = !!acting && isChosen && !actingLimits(config, id).mayAct;
    const isHeldWhole = isHeld && acting === true;
    const isIdle = isPackOn(config, id) && !isHeldWhole && !(listings && discoverable) && own?.length === 0;
    const whole = { id, summary, on: isChosen && !isHeldWhole, isIdle, why: isHeldWhole ? FOLLOWS_FORMS : undefined };
    if (typeof acting !== "object" || isIdle) return whole;
    const isWanted = optionOf(config, pack, acting.option) !== false;
    const on = isChosen && !isHeld && isWanted;
    const part = {
      id: acting.option,
      summary: acting.summary,
      on,
      isIdle: on && config.enabled && !!own?.every(({ onServer }) => onServer),
      why: isHeld && isWanted ? FOLLOWS_FORMS : undefined,
    };
    return { ...whole, part };
  });
}

const optionOf = (config: Config, pack: Pack, option: string) => (packOptions(config, pack) as JsonObject)[option];

/** Switching a pack names it, which would start its acting part unseen. So that part's state is written down first. */
export function partToPin(config: Config, id: string): { option: string; on: boolean } | undefined {
  const pack = packsOf(config).find((candidate) => candidate.id === id);
  if (typeof pack?.acting !== "object" || actingLimits(config, "").mayAct) return undefined;
  const { option } = pack.acting;
  return optionOf(config, pack, option) === undefined ? { option, on: actingLimits(config, id).mayAct } : undefined;
}
