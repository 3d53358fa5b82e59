package weft.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import weft.project.Project;
import weft.registry.Registry;
import weft.testing.Projects;

class ConditionsTest {
    @Test
    void theConditionsAreTheSettingsOfTheWorkloadTheFaultsAndTheTariff() {
        assertThat(Registry.PARAMETERS)
                .allSatisfy(
                        parameter -> assertThat(parameter.condition())
                                .as(parameter.key())
                                .isEqualTo(
                                        parameter
                                                .key()
                                                .matches(
                                                        "shared.seed|synthetic.*|replay.(?!runs).*|schedule.(workload|message)|lossless.(traffic|flow-size|senders)|traffic.(pattern|size)|serving.(in|out)put-tokens|value.(lifetime|tariff|pue|tokens)|training.(model|precision|imbalance|batch|sequence|layers|hidden|(kv-)?heads|(expert-)?ffn|vocabulary|(shared-)?experts|top-k|dense-layers)")));
    }

    @Test
    void aComparisonWarnsOfAConditionThatDiffersAndOfNoOtherSetting() {
        Project ring = Projects.parse("khop-ring nodes=16");
        assertThat(Comparison.of(List.of(ring, Projects.set(ring, "tp=8"))).fairness())
                .isEmpty();
        assertThat(Comparison.of(List.of(ring, Projects.set(ring, "tp=8", "fault-rate=2")))
                        .fairness())
                .singleElement()
                .asString()
                .contains("conditions-differ", "differ in replay.fault-rate.");
    }
}
