// Many BERT models are published as safetensors alone, and ONNX Runtime wants the network with the weights.
import { z } from "zod";
import type { JsonObject } from "../../../core/json.ts";
import { Layers, TOKENS } from "./layers.ts";

/** Past this, a passage's vector says little of any one part, and costs ever more. */
export const MAX_TOKENS = 192;
export const OUTPUT = "last_hidden_state";
const BERT_TYPES = ["bert", "roberta", "xlm-roberta"];

/** A model's config.json. */
const configSchema = z.object({
  model_type: z.string(),
  hidden_size: z.int().positive(),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nonnegative().catch(1),
});

function bert(net: Layers, config: z.output<typeof configSchema>): string {
  const { hidden_size: width, layer_norm_eps: epsilon } = config;
  // RoBERTa counts positions from after its padding token.
  const first = config.model_type === "bert" ? 0 : config.pad_token_id + 1;
  const [places = 0, widthOfWeights] = net.weights("embeddings.position_embeddings.weight").shape;
  const hasMoreLayers = net.has(`encoder.layer.${config.num_hidden_layers}.output.dense.weight`);
  if (widthOfWeights !== width || hasMoreLayers)
    throw new Error("its weights are of another size than its config.json says");
  if (places < first + MAX_TOKENS) throw new Error(`it takes fewer than ${MAX_TOKENS} tokens`);
  const positions = net
    .weights("embeddings.position_embeddings.weight")
    .read(first * width, (first + MAX_TOKENS) * width);
  const segment = net.constant(net.weights("embeddings.token_type_embeddings.weight").read(0, width));
  const place = net.apply("Add", [net.forEachToken(net.constant(positions, [MAX_TOKENS, width])), segment]);
  const words = net.tokenVectors("embeddings.word_embeddings");
  let state = net.normalise("embeddings.LayerNorm", net.apply("Add", [words, place]), epsilon);
  const addTo = (name: string, input: string) =>
    net.normalise(`${name}.LayerNorm`, net.apply("Add", [net.linear(`${name}.dense`, input), state]), epsilon);
  for (let n = 0; n < config.num_hidden_layers; n++) {
    const layer = `encoder.layer.${n}`;
    const asked = ["query", "key", "value"].map((part) => net.linear(`${layer}.attention.self.${part}`, state));
    state = addTo(
      `${layer}.attention.output`,
      net.apply("com.microsoft.MultiHeadAttention", asked, { num_heads: config.num_attention_heads }),
    );
    state = addTo(
      `${layer}.output`,
      net.apply("com.microsoft.Gelu", [net.linear(`${layer}.intermediate.dense`, state)]),
    );
  }
  return state;
}

export const isBert = (config: JsonObject) =>
  BERT_TYPES.includes(`${config.model_type}`) && config.hidden_act === "gelu";

/** The pieces of an ONNX file for these weights. */
export function networkOf(settings: JsonObject, weightsFile: string): Uint8Array[] {
  const { data: config, error } = configSchema.safeParse(settings);
  if (!config) throw new Error(`its config.json has no usable ${error.issues[0]?.path.join(".")}`);
  const net = new Layers(weightsFile);
  net.apply("Identity", [bert(net, config)], {}, OUTPUT);
  return net.encode(TOKENS, OUTPUT);
}
