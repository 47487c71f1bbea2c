// Filters multiply: four of five values each give 1,296 addresses for one list. So each value is tried once,
// and only parameters that have led to something new are tried in combination.

/** Tries that may hold nothing new before a parameter, or the combinations on one path, are given up. */
const MAX_FRUITLESS = 25;
/** A parameter that the site has shown to be a filter is still tried this often on each further path. */
const TRIES_OF_KNOWN_FILTER = 1;
/** These choose which page it is, or which part of a list. */
export const CHOOSES_PAGE = /^(page|paged|pg|p|start|offset|id|\w+_id)$/i;

interface Variant {
  path: string;
  pathname: string;
  pairs: [name: string, value: string][];
}

interface Trial extends Variant {
  /** The parameters whose value is new on this path. None: it is a new combination. */
  novel: string[];
}

class Tally {
  fruitless = 0;
  pending = 0;
  hasYielded = false;
}

class Tallies extends Map<string, Tally> {
  of(key: string): Tally {
    const tally = this.get(key) ?? new Tally();
    this.set(key, tally);
    return tally;
  }
}

/** Decides in waves, each sorted, so that the choice does not depend on which answer came first. */
export class Variants {
  readonly #giveUp: (path: string) => void;
  readonly #waiting = new Map<string, Variant>();
  readonly #trials = new Map<string, Trial>();
  readonly #tried = new Set<string>();
  readonly #siteWide = new Tallies();
  readonly #onPath = new Tallies();
  readonly #combinations = new Tallies();
  /** What was tried, by path: which of its parameters matter is learnt later. */
  readonly #past = new Map<string, { pairs: Variant["pairs"][]; signatures?: Set<string> }>();

  constructor(giveUp: (path: string) => void) {
    this.#giveUp = giveUp;
  }

  get size(): number {
    return this.#waiting.size;
  }

  add(path: string): void {
    const at = path.indexOf("?");
    const pairs = [...new URLSearchParams(path.slice(at))];
    const filled = pairs.filter(([, value]) => value !== "");
    // In `?about`, the name is all there is.
    this.#waiting.set(path, { path, pathname: path.slice(0, at), pairs: filled.length > 0 ? filled : pairs });
  }

  /** Takes one out of the wait, since the site lists it as a page. */
  release(path: string): boolean {
    return this.#waiting.delete(path);
  }

  rest(): string[] {
    return [...this.#waiting.keys()];
  }

  /** The next addresses to read. Each must be `settle`d, in this order, before the next wave. */
  wave(): string[] {
    const variants = [...this.#waiting.values()].sort(
      (a, b) => a.pairs.length - b.pairs.length || a.path.length - b.path.length || (a.path < b.path ? -1 : 1),
    );
    const wave: string[] = [];
    const doubtful: string[] = [];
    for (const variant of variants) {
      const verdict = this.#judge(variant);
      if (verdict === "wait") continue;
      if (verdict === "skip") doubtful.push(variant.path);
      else wave.push(variant.path);
    }
    // What this wave teaches may yet speak for an address on one of its paths.
    const busy = new Set(wave.map((path) => this.#trials.get(path)?.pathname));
    for (const path of doubtful) {
      if (!busy.has(this.#waiting.get(path)?.pathname) && this.#waiting.delete(path)) this.#giveUp(path);
    }
    for (const path of wave) this.#waiting.delete(path);
    return wave;
  }

  /** `hasYielded`: it was a new page, or led to one. */
  settle(path: string, hasYielded: boolean): void {
    const trial = this.#trials.get(path);
    if (!trial) return;
    this.#trials.delete(path);
    for (const tally of this.#talliesOf(trial)) {
      tally.pending--;
      tally.fruitless = hasYielded ? 0 : tally.fruitless + 1;
      if (hasYielded && !tally.hasYielded) {
        const past = this.#past.get(trial.pathname);
        if (past) past.signatures = undefined;
        tally.hasYielded = true;
      }
    }
  }

  #talliesOf({ pathname, novel }: Trial): Tally[] {
    if (novel.length === 0) return [this.#combinations.of(pathname)];
    return novel.flatMap((name) => [this.#siteWide.of(name), this.#onPath.of(`${pathname}?${name}`)]);
  }

  #judge(variant: Variant): "try" | "wait" | "skip" {
    const { pathname, pairs } = variant;
    const keyOf = ([name, value]: Variant["pairs"][number]) => `${pathname}?${name}=${value}`;
    const novel = pairs.filter((pair) => !this.#tried.has(keyOf(pair))).map(([name]) => name);
    const verdicts = novel.map((name) => this.#judgeParameter(pathname, name));
    const isNewValue = verdicts.includes("try");
    if (!isNewValue && verdicts.includes("wait")) return "wait";

    const past = this.#past.get(pathname) ?? { pairs: [] };
    this.#past.set(pathname, past);
    past.signatures ??= new Set(past.pairs.map((tried) => this.#signature(pathname, tried)));
    const signature = this.#signature(pathname, pairs);
    if (!isNewValue) {
      if (novel.length > 0 || signature === "" || past.signatures.has(signature)) return "skip";
      const verdict = verdictOf(this.#combinations.of(pathname), MAX_FRUITLESS);
      if (verdict !== "try") return verdict;
    }
    const trial = { ...variant, novel };
    this.#trials.set(variant.path, trial);
    for (const tally of this.#talliesOf(trial)) tally.pending++;
    for (const pair of pairs) this.#tried.add(keyOf(pair));
    past.pairs.push(pairs);
    past.signatures.add(signature);
    return "try";
  }

  #judgeParameter(pathname: string, name: string): "try" | "wait" | "skip" {
    const [here, anywhere] = [this.#onPath.of(`${pathname}?${name}`), this.#siteWide.of(name)];
    if (here.hasYielded) return "try";
    const isKnownFilter = !anywhere.hasYielded && anywhere.fruitless + anywhere.pending >= MAX_FRUITLESS;
    const verdict = verdictOf(here, isKnownFilter ? TRIES_OF_KNOWN_FILTER : MAX_FRUITLESS);
    return verdict === "skip" && isKnownFilter && anywhere.pending > 0 ? "wait" : verdict;
  }

  /** The address with only the parameters that have made a difference on its path. */
  #signature(pathname: string, pairs: Variant["pairs"]): string {
    const matters = (name: string) => CHOOSES_PAGE.test(name) || this.#onPath.get(`${pathname}?${name}`)?.hasYielded;
    return pairs
      .flatMap(([name, value]) => (matters(name) ? `${name}=${value}` : []))
      .sort()
      .join("&");
  }
}

function verdictOf({ fruitless, pending }: Tally, limit: number): "try" | "wait" | "skip" {
  return fruitless >= limit ? "skip" : fruitless + pending >= limit ? "wait" : "try";
}
