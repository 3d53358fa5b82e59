package weft.io.models;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.core.parameter.Domain;
import weft.core.text.Words;
import weft.engine.transformer.Attention;
import weft.engine.transformer.Experts;
import weft.engine.transformer.Model;
import weft.io.text.Json;
import weft.io.text.JsonValue;
import weft.io.text.TextFile;

/** Reads the config.json that Hugging Face's Transformers writes. Each family of models has its own names for a size. */
public final class ModelFile {
    public static final int MOST_LAYERS = 4096;
    private static final int MOST_HEADS = 4096;
    private static final int MOST_EXPERTS = 4096;
    private static final int WIDEST = 1 << 24;

    /** Families whose feed-forward block has two matrices. Nothing else in the file says so. */
    private static final Set<String> UNGATED = Set.of(
            "gpt2",
            "gptj",
            "gpt_neo",
            "gpt_neox",
            "gpt_bigcode",
            "opt",
            "bloom",
            "falcon",
            "mpt",
            "phi",
            "starcoder2",
            "nemotron");

    /** The file leaves out a value that is its family's default, and these tie the embeddings. */
    private static final Pattern TIED =
            Pattern.compile("gpt2|gpt_neo|gpt_bigcode|opt|bloom|falcon|mpt|starcoder2|gemma.*|cohere.*");

    /** Keys that mark layers which are not attention, and whose cost nothing here describes. */
    private static final List<String> UNMODELLED = List.of(
            "hybrid_override_pattern",
            "mamba_d_state",
            "state_size",
            "linear_num_key_heads",
            "linear_attn_config",
            "encoder_layers",
            "num_decoder_layers",
            "block_configs");

    /** Sizes that a family's files leave out, since they are its defaults. */
    private static final Map<String, Map<String, Integer>> DEFAULTS = Map.of(
            "deepseek_v3",
            Map.of("n_group", 8, "topk_group", 4),
            "gemma2",
            Map.of("sliding_window_pattern", 2),
            "gemma3_text",
            Map.of(
                    "sliding_window_pattern",
                    6,
                    "vocab_size",
                    262_208,
                    "head_dim",
                    256,
                    "num_attention_heads",
                    8,
                    "num_key_value_heads",
                    4));

    private final JsonValue config;

    private ModelFile(JsonValue config) {
        this.config = config;
    }

    /** A model that also sees or hears keeps its language model under {@code text_config}. */
    public static Model read(TextFile file) {
        JsonValue root = Json.read(file);
        return new ModelFile(root.find("text_config").orElse(root)).model();
    }

    private Model model() {
        for (String key : UNMODELLED) {
            if (config.find(key).isPresent()) {
                throw config.get(key)
                        .complaint(
                                "this is not a decoder with attention in every layer, which is all that Weft can time");
            }
        }
        String family = config.text("model_type", "");
        int layers = required(MOST_LAYERS, "num_hidden_layers", "n_layer", "n_layers", "num_layers");
        int hidden = required(WIDEST, "hidden_size", "n_embd", "n_embed", "d_model");
        boolean isGated = !UNGATED.contains(family);
        String[] widths = {"intermediate_size_mlp", "intermediate_size", "ffn_hidden_size", "n_inner", "ffn_dim"};
        int ffn = isGated ? required(WIDEST, widths) : size(WIDEST, widths).orElse(4 * hidden);
        String usuallyTied = String.valueOf(TIED.matcher(family).matches());
        boolean isTied = config.text("tie_word_embeddings", usuallyTied).equals("true");
        return new Model(
                layers,
                hidden,
                attention(hidden),
                ffn,
                isGated,
                experts(layers),
                required(WIDEST, "vocab_size"),
                isTied);
    }

    private Attention attention(int hidden) {
        int heads = required(MOST_HEADS, "num_attention_heads", "n_head", "n_heads");
        Optional<Integer> kvRank = size(WIDEST, "kv_lora_rank");
        if (kvRank.isPresent()) {
            int rope = required(WIDEST, "qk_rope_head_dim");
            Attention.Latent latent = new Attention.Latent(
                    kvRank.get(), size(WIDEST, "q_lora_rank").orElse(0), rope);
            int keyWidth = required(WIDEST, "qk_nope_head_dim") + rope;
            return new Attention(heads, heads, keyWidth, required(WIDEST, "v_head_dim"), Optional.of(latent), 0, 0);
        }
        int kvHeads = size(heads, "num_key_value_heads", "num_kv_heads")
                .orElse(config.text("multi_query", "").equals("true") ? 1 : heads);
        Attention full = Attention.of(
                heads, kvHeads, size(WIDEST, "head_dim").map(Double::valueOf).orElse((double) hidden / heads));
        Optional<Integer> window = size(Integer.MAX_VALUE, "sliding_window");
        return window.isEmpty() || config.text("use_sliding_window", "").equals("false")
                ? full
                : full.withWindow(window.get(), windowShare());
    }

    private double windowShare() {
        return config.items("layer_types").stream()
                .mapToDouble(type -> type.text().equals("sliding_attention") ? 1 : 0)
                .average()
                .orElseGet(() -> size(MOST_LAYERS, "sliding_window_pattern")
                        .map(period -> 1 - 1.0 / period)
                        .orElse(1.0));
    }

    private Experts experts(int layers) {
        int count = size(MOST_EXPERTS, "n_routed_experts", "num_local_experts", "num_experts", "moe_num_experts")
                .orElse(1);
        if (count == 1) {
            return Experts.NONE;
        }
        int width = required(WIDEST, "moe_intermediate_size", "intermediate_size");
        int shared = size(MOST_EXPERTS, "n_shared_experts", "num_shared_experts", "moe_num_shared_experts")
                .or(() -> size(WIDEST, "shared_expert_intermediate_size").map(all -> Math.round((float) all / width)))
                // Llama 4 has one, which its file does not mention.
                .orElse(config.text("model_type", "").startsWith("llama4") ? 1 : 0);
        int dense =
                size(layers, "first_k_dense_replace", "moe_layer_start_index").orElse(0)
                        + config.items("mlp_only_layers").size();
        int period = size(layers, "decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_freq")
                .orElse(1);
        int topK = required(count, "num_experts_per_tok", "experts_per_token", "moe_k");
        int groups = size(count, "n_group").orElse(1);
        int topGroups = Math.min(groups, size(count, "topk_group").orElse(groups));
        return dense >= layers
                ? Experts.NONE
                : new Experts(
                        count, topK, width, shared, (double) (layers - dense) / period / layers, groups, topGroups);
    }

    private int required(int most, String... names) {
        return size(most, names)
                .orElseThrow(() -> config.complaint(Words.quote(names[0].replace("_mlp", ""))
                        + " is missing or 0. Give the config.json of a language model."));
    }

    /** The first of {@code names} that the file has. Files write 0 or null for none. */
    private Optional<Integer> size(int most, String... names) {
        return Stream.of(names)
                .flatMap(name -> config.find(name).stream())
                .findFirst()
                .map(value -> value.as(Domain.Count.of(0, most)::parse))
                .or(() -> Optional.ofNullable(DEFAULTS.getOrDefault(config.text("model_type", ""), Map.of())
                        .get(names[0])))
                .filter(size -> size > 0);
    }
}
