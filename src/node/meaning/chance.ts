import { type Collection, cosines } from "../../site/meaning/vectors.ts";

/**
 * Model-written questions on subjects far apart. Any site covers few of them, so how near they come to its texts
 * shows what chance alone reaches, whatever the model's scale.
 */
export const STRANGERS = `Who won the cup final last season?
How long should I boil an egg?
What is the capital of Mongolia?
When did the Bronze Age end?
Why do cats purr?
Which planet has the most moons?
Who composed that opera about a barber?
How do I get a wine stain out of a carpet?
What are the symptoms of measles?
How many players are on a rugby team?
Where do eels lay their eggs?
What caused the fall of the Aztec empire?
Can my landlord raise the rent twice a year?
How deep should tulip bulbs be planted?
What year did the actress win her first award?
Is it going to snow this weekend?
How do I change a flat tyre?
What does the prime minister earn?
Which river is the longest in Asia?
How are volcanoes formed?
What is a good name for a baby girl?
When is the next train to the coast?
What did the bishop say about the treaty?
How do bees find their way home?
What is the interest on a mortgage now?
Who painted the ceiling of that chapel?
How do I knit a scarf?
What type of rock is marble?
How many people lived in the city in 1900?
My printer does not connect to the wifi
rules of chess for castling
tickets for the circus
Wie lange muss ein Hefeteig gehen?
¿Quién descubrió la penicilina?
Quelle est la hauteur du mont Blanc ?
Dove nidificano le cicogne?
Когда началась Столетняя война?
大熊猫每天吃多少竹子？
相撲の横綱は何人いますか？
김치는 어떻게 담그나요?`.split("\n");

/** Learns a collection's `chance` and `spread` from its files. */
export class ChanceGauge {
  readonly #strangers: { vector: Float32Array; nearest: number }[];
  #count = 0;
  #sum = 0;
  #squares = 0;

  constructor(strangers: Float32Array[]) {
    this.#strangers = strangers.map((vector) => ({ vector, nearest: -1 }));
  }

  add(file: Uint8Array): void {
    for (const stranger of this.#strangers) {
      for (const cosine of cosines(stranger.vector, file)) {
        if (cosine === -Infinity) continue;
        stranger.nearest = Math.max(stranger.nearest, cosine);
        this.#count++;
        this.#sum += cosine;
        this.#squares += cosine ** 2;
      }
    }
  }

  read(): Pick<Collection, "chance" | "spread"> {
    const nearest = this.#strangers.map((stranger) => stranger.nearest).sort((a, b) => a - b);
    const variance = this.#squares / this.#count - (this.#sum / this.#count) ** 2;
    return { chance: nearest[nearest.length >> 1] ?? 0, spread: Math.sqrt(Math.max(variance, 1e-8)) };
  }
}
