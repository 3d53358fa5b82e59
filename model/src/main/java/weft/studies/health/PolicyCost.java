package weft.studies.health;

import java.util.Set;
import weft.analysis.BillOfMaterials;
import weft.fabric.Fabric;
import weft.fabric.Network;
import weft.parts.Attribute;
import weft.parts.PartKind;
import weft.studies.health.control.Policy;

/**
 * What a policy's hardware adds to a fabric: the same share of the price and of the power of its scale-up optics.
 *
 * <p>The share of the price is the published one. Taking it for the power too is an estimate.
 */
record PolicyCost(double dollars, double watts) {
    private static final Set<PartKind> OPTICS =
            Set.of(PartKind.MODULE, PartKind.FIBRE, PartKind.CONNECTOR, PartKind.AMPLIFIER);

    static PolicyCost of(Fabric fabric, Policy policy) {
        if (policy.addedCost() == 0) {
            return new PolicyCost(0, 0);
        }
        BillOfMaterials optics = new BillOfMaterials(BillOfMaterials.of(fabric).on(Network.SCALE_UP).lines().stream()
                .filter(line -> OPTICS.contains(line.part().kind()))
                .toList());
        return new PolicyCost(
                policy.addedCost() * optics.total(Attribute.PRICE), policy.addedCost() * optics.total(Attribute.POWER));
    }
}
