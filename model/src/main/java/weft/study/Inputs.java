package weft.study;

import java.util.Map;
import java.util.Optional;
import weft.fabric.Fabric;
import weft.parameter.Settings;
import weft.text.TextFile;
import weft.trace.Trace;
import weft.traffic.Demand;

/**
 * All that a study's output depends on.
 *
 * @param trace the user's fault trace; without one, studies make a synthetic trace from the settings
 * @param demand the user's demand matrix; without one, studies use a collective
 * @param files the other files that the user has given, by the key of their {@link Study.FileSlot}
 */
public record Inputs(
        Fabric fabric, Settings settings, Optional<Trace> trace, Optional<Demand> demand, Map<String, TextFile> files) {
    public Inputs(Fabric fabric, Settings settings) {
        this(fabric, settings, Optional.empty(), Optional.empty(), Map.of());
    }
}
