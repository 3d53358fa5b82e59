package weft.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.fabric.Element;
import weft.fabric.Fabric;
import weft.parameter.Basis;
import weft.parameter.Domain;
import weft.parameter.Parameter;
import weft.parameter.Settings;
import weft.parts.Attribute;
import weft.parts.Part;
import weft.parts.PartKind;
import weft.units.Unit;

/** What a whole cluster costs to buy. */
public final class Purchase {
    public static final Parameter<Optional<Double>> GPU_PRICE = Parameter.of(
            "value.gpu-price",
            "Price per GPU",
            "With its share of the server, and without any network. With auto it is the prices of the node's own parts.",
            new Domain.Derived<>(Domain.Amount.of(Unit.DOLLARS, "0", "1e7")
                    .stoppingAt("10000", "15000", "20000", "25000", "30000", "40000", "50000", "70000")),
            "auto",
            Basis.estimate("where a part has no price, $25,000 for a GPU and $5,000 for its share of a server"));

    public static final String GPUS = "GPUs";
    public static final String WHOLE_GPU = "GPU with its share of a server";

    private static final double USUAL_GPU = 25_000;
    private static final double USUAL_SERVER_SHARE = 5_000;

    /**
     * So many of something that is bought.
     *
     * @param group what it is bought for
     * @param priced the part whose price this is, if it is one's
     */
    public record Item(
            String group,
            String name,
            Optional<Part> priced,
            boolean isGpu,
            double quantity,
            double dollarsEach,
            double wattsEach) {
        static Item of(String group, Part part, long quantity, double unstatedPrice) {
            return new Item(
                    group,
                    part.name(),
                    Optional.of(part),
                    part.kind() == PartKind.GPU,
                    (double) quantity,
                    part.price(0).orElse(unstatedPrice),
                    part.amount(Attribute.POWER).orElse(0));
        }

        public double dollars() {
            return quantity * dollarsEach;
        }

        public double watts() {
            return quantity * wattsEach;
        }

        public Item at(double price) {
            return new Item(group, name, priced, isGpu, quantity, price, wattsEach);
        }
    }

    private Purchase() {}

    public static double ofAll(Fabric fabric, BillOfMaterials bill, Settings settings) {
        return ofNodes(fabric, settings) + bill.total(Attribute.PRICE);
    }

    /** GPUs and their servers. */
    public static double ofNodes(Fabric fabric, Settings settings) {
        return nodeItems(fabric, settings).stream().mapToDouble(Item::dollars).sum();
    }

    public static List<Item> nodeItems(Fabric fabric, Settings settings) {
        Map<Part, Long> gpus = new LinkedHashMap<>();
        Map<Part, Long> servers = new LinkedHashMap<>();
        long inUnpricedServers = 0;
        for (Element node : fabric.elements()) {
            if (node.isNode()) {
                gpus.merge(node.part(), (long) node.gpus(), Long::sum);
                node.server().ifPresent(server -> servers.merge(server, 1L, Long::sum));
                inUnpricedServers += node.server()
                                .filter(server -> server.price(0).isPresent())
                                .isPresent()
                        ? 0
                        : node.gpus();
            }
        }
        List<Item> items = new ArrayList<>();
        gpus.forEach((part, count) -> items.add(Item.of(GPUS, part, count, USUAL_GPU)));
        servers.forEach((part, count) -> items.add(Item.of(GPUS, part, count, 0)));
        if (settings.get(GPU_PRICE).isPresent()) {
            items.replaceAll(item ->
                    new Item(GPUS, item.name(), Optional.empty(), item.isGpu(), item.quantity(), 0, item.wattsEach()));
            items.add(new Item(
                    GPUS,
                    WHOLE_GPU,
                    Optional.empty(),
                    false,
                    fabric.gpus(),
                    settings.get(GPU_PRICE).orElseThrow(),
                    0));
        } else if (inUnpricedServers > 0) {
            items.add(new Item(
                    GPUS,
                    "A GPU's share of a server",
                    Optional.empty(),
                    false,
                    inUnpricedServers,
                    USUAL_SERVER_SHARE,
                    0));
        }
        return items;
    }

    /** A cable that is priced by its length is two items: the cables, and their metres. */
    public static List<Item> networkItems(String group, BillOfMaterials bill) {
        List<Item> items = new ArrayList<>();
        bill.lines().stream()
                .collect(groupingBy(BillOfMaterials.Line::part, LinkedHashMap::new, toList()))
                .forEach((part, lines) -> {
                    items.add(Item.of(
                            group,
                            part,
                            lines.stream()
                                    .mapToLong(BillOfMaterials.Line::quantity)
                                    .sum(),
                            0));
                    double metres = lines.stream()
                            .mapToDouble(line -> line.metres() * line.quantity())
                            .sum();
                    if (metres > 0 && part.price(0).isPresent()) {
                        items.add(new Item(
                                group,
                                part.name() + ", each metre",
                                Optional.empty(),
                                false,
                                metres,
                                part.amount(Attribute.PRICE_PER_METRE).orElse(0),
                                0));
                    }
                });
        return items;
    }
}
