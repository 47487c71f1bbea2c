import { expect, test } from "vitest";
import { tempFolder } from "../support/files.js";
import { OWN_SOCKETS, soak } from "./soak.js";

test.runIf(process.platform === "linux")(
  "under faults: no crash, no wrong body, no socket left open",
  async () => {
    const isEnough = ({ right, refused, tags, snapshots }) =>
      right > 1000 && refused > 50 && tags.size > 1 && snapshots.size > 1;
    const result = await soak({ seconds: 8, seed: 1, folder: tempFolder(), isEnough });
    expect(result, result.output).toMatchObject({ survived: true, wrong: [] });
    expect(isEnough(result)).toBe(true);
    expect(result.socketsAfter).toBeLessThanOrEqual(OWN_SOCKETS);
  },
  180_000,
);
