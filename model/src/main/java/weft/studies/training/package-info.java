/**
 * An analytic step time for transformer training on the fabric, and the search for the best parallelism.
 *
 * <p>Seven constants are fitted: the sustained share of the peak (on the A100, on later GPUs, and on the GB300), the gain of
 * 4-bit products, the efficiencies of flash attention and of the experts' products, and the hidden share of TP traffic.
 * NVIDIA's runs are from Megatron-Bridge and dgxc-benchmarking: the newest release of each model, GPU and precision, with the
 * experts in balance.
 */
@NullMarked
package weft.studies.training;

import org.jspecify.annotations.NullMarked;
