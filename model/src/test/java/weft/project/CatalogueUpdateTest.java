package weft.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import weft.core.parameter.Basis;
import weft.fabric.parts.Attribute;
import weft.fabric.parts.Part;
import weft.fabric.parts.PartKind;
import weft.fabric.parts.Parts;

class CatalogueUpdateTest {
    private static final Part STOCK = Parts.catalogue().get("gb200");

    @Test
    void oldAndMissingValuesAreUpdatedAndTheUsersOwnAreKept() {
        Part.Value quote = Attribute.PRICE.value("$29000", Basis.estimate("from quotes.csv"));
        Part copy = STOCK.with(
                        Attribute.MEMORY, Optional.of(Attribute.MEMORY.value("186 GB", Basis.estimate("unconfirmed"))))
                .with(Attribute.PEAK_FP4, Optional.empty())
                .with(Attribute.PRICE, Optional.of(quote));
        CatalogueUpdate update = CatalogueUpdate.of(Parts.NONE.with(copy));

        assertThat(update.changes())
                .extracting(CatalogueUpdate.Change::attribute)
                .containsExactly(Attribute.PEAK_FP4, Attribute.MEMORY);
        assertThat(update.updated().get("gb200")).isEqualTo(STOCK.with(Attribute.PRICE, Optional.of(quote)));
        assertThat(CatalogueUpdate.of(update.updated()).finding()).isEmpty();
    }

    @Test
    void aPriceThatWasTypedOverAndAWholePartOfTheUsersAreLeftAlone() {
        Part typed = STOCK.with(
                Attribute.PRICE,
                Optional.of(Attribute.PRICE.value(
                        "$1", STOCK.value(Attribute.PRICE).orElseThrow().basis())));
        Part own = new Part(
                "smf",
                PartKind.FIBRE,
                "Ours",
                Map.of(Attribute.PRICE, Attribute.PRICE.value("$2", Basis.datasheet("Acme"))));

        assertThat(CatalogueUpdate.of(Parts.NONE.with(typed).with(own)).changes())
                .isEmpty();
    }
}
