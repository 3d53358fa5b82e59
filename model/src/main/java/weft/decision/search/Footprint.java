package weft.decision.search;

import weft.engine.cost.Purchase;

/** What a cluster takes to buy and to power. */
record Footprint(int gpus, double dollars, double watts) {
    static final Footprint NONE = new Footprint(0, 0, 0);

    static Footprint of(Purchase purchase) {
        return new Footprint(purchase.gpus(), purchase.dollars(), purchase.watts());
    }

    /** No wiring can cost less than this. */
    static Footprint withoutScaleOut(Purchase purchase) {
        return of(new Purchase(
                purchase.items().stream()
                        .filter(item -> item.group() != Purchase.Group.SCALE_OUT)
                        .toList(),
                purchase.gpus()));
    }

    Footprint scaledTo(int count) {
        return new Footprint(count, dollars * count / gpus, watts * count / gpus);
    }
}
