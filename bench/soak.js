// Five minutes of mixed load under faults. Memory and sockets must stay flat once the caches have filled.
import { OWN_SOCKETS, soak } from "../test/soak/soak.js";
import { judge, median, scratch } from "./support/servers.js";

const result = await soak({ seconds: 300, seed: 2, folder: scratch });
const { right, refused, wrong, restarts, snapshots, samples, survived, socketsAfter } = result;
console.log(
  `${right} right answers and ${refused} visible failures, over ${restarts} origin restarts and config switches and ${snapshots.size} snapshots`,
);

const size = Math.floor(samples.length / 5);
const minutes = [0, 1, 2, 3, 4].map((minute) => {
  const part = samples.slice(minute * size, (minute + 1) * size);
  return {
    residentMb: median(part.map((sample) => sample.residentMb)),
    sockets: median(part.map((sample) => sample.sockets)),
  };
});
console.table(minutes);
const [, second, , , last] = minutes;
judge("no crash", survived ? "none" : result.output.slice(-2000), survived);
judge(
  "no wrong, mixed-up or cut body",
  wrong.length === 0 ? "none" : JSON.stringify(wrong.slice(0, 5)),
  wrong.length === 0,
);
judge(
  "flat memory",
  `${second.residentMb} MB in minute 2, ${last.residentMb} MB in minute 5`,
  last.residentMb <= second.residentMb * 1.15,
);
judge(
  "no socket left open",
  `${socketsAfter} afterwards, standard streams and the listener included`,
  socketsAfter <= OWN_SOCKETS,
);
