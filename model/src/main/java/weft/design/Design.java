package weft.design;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.core.parameter.Domain;
import weft.core.parameter.Settings;
import weft.core.text.BadInputException;
import weft.design.scaleout.ScaleOutSettings;
import weft.fabric.Link;
import weft.fabric.Network;

/** What the user drew. It stays small however large the fabric, since blocks are settings and not lists. */
public record Design(List<Block> blocks, Edits edits) {
    public static final Design BLANK = new Design(List.of(), Edits.NONE);

    public Design {
        blocks = List.copyOf(blocks);
        if (blocks.stream().map(Block::id).distinct().count() < blocks.size()) {
            throw new BadInputException("two blocks have the same id");
        }
        Block.requireWithinLimit(blocks.stream()
                .mapToLong(block -> block.template().maxLinks(block.settings()))
                .sum());
    }

    public static Design of(Template template, Settings settings) {
        return BLANK.adding(template, settings);
    }

    public Design adding(Template template, Settings settings) {
        // Ids with nothing in front belong to whatever came first, and that may be a hand drawing.
        int number = equals(BLANK) ? 1 : 2;
        while (block("block" + number).isPresent()) {
            number++;
        }
        List<Block> all = new ArrayList<>(blocks);
        all.add(new Block("block" + number, template, settings));
        return new Design(all, edits);
    }

    /** Without a block, and without the hand edits that were made to it. */
    public Design without(String blockId) {
        Predicate<String> wasInBlock = id -> isGeneratedBy(blockId, id);
        List<Block> rest =
                blocks.stream().filter(block -> !block.id().equals(blockId)).toList();
        Edits kept = edits.discarding(id -> Link.endsOf(id).isEmpty()
                ? wasInBlock.test(id)
                : Link.endsOf(id).stream().anyMatch(wasInBlock));
        return new Design(rest, kept.withoutRingPlaces(wasInBlock));
    }

    /** Whether {@code id} is one that a block gives its elements, and is no selector, note or element added by hand. */
    public boolean isGeneratedBy(String blockId, String id) {
        return !edits.elements().containsKey(id)
                && !id.contains(":")
                && Block.owning(id).equals(blockId);
    }

    public Optional<Block> block(String id) {
        return blocks.stream().filter(block -> block.id().equals(id)).findFirst();
    }

    public Design withSettings(String blockId, Settings changes) {
        List<Block> all = new ArrayList<>(blocks);
        all.replaceAll(block -> block.id().equals(blockId) ? block.with(changes) : block);
        return new Design(all, edits);
    }

    /**
     * Gives the blocks of some nodes one scale-out network. The first of them owns it, and the others share it.
     */
    public Design withScaleOut(Collection<String> nodes, ScaleOutSettings.Wiring wiring) {
        boolean hasDrawn = nodes.stream().anyMatch(edits.elements()::containsKey);
        Design design = hasDrawn && blocks.stream().noneMatch(block -> block.template() instanceof DrawnNodes)
                ? adding(new DrawnNodes(), Settings.NONE)
                : this;
        ScaleOutSettings.Wiring next = wiring;
        for (Block block : design.blocks) {
            if (block.template() instanceof DrawnNodes
                    ? hasDrawn
                    : nodes.stream().anyMatch(node -> isGeneratedBy(block.id(), node))) {
                design = design.withSettings(block.id(), Settings.NONE.withValue(ScaleOutSettings.WIRING, next));
                next = wiring == ScaleOutSettings.Wiring.NONE ? wiring : ScaleOutSettings.Wiring.SHARED;
            }
        }
        return design;
    }

    public Design edit(UnaryOperator<Edits> change) {
        return new Design(blocks, change.apply(edits));
    }

    /** A link's properties with its role, as they must be spelt out for another link to be like it. */
    public Settings propertiesOf(Link link) {
        Settings properties =
                Property.of(link).with(Property.ROLE, link.cabling().role());
        return edits.followsFloor(link) ? properties.with(Property.LENGTH, Domain.Derived.AUTO) : properties;
    }

    /** Whether a link stays as long as it is when its racks move. Only a scale-out network's follow them unasked. */
    public boolean hasSetLength(Link link) {
        return edits.lengthOf(link).map(Optional::isPresent).orElse(link.b().port() == Link.End.UNNUMBERED);
    }

    /** The ports that a link was imported with; none for any other link. */
    public List<Listing.Sockets> socketsOf(String link) {
        return block(Block.owning(link))
                .map(block -> block.template() instanceof Listing listing
                        ? listing.socketsOf(link.replace(block.prefix(), ""))
                        : List.<Listing.Sockets>of())
                .orElse(List.of());
    }

    /** The network to show first: scale-up, unless every block is mostly about its scale-out. */
    public Network mainNetwork() {
        return !blocks.isEmpty()
                        && blocks.stream().allMatch(block -> block.template().isMostlyScaleOut(block.settings()))
                ? Network.SCALE_OUT
                : Network.SCALE_UP;
    }

    /** The answer of the first block that has one. */
    public <T> Optional<T> firstOf(Function<Block, Optional<T>> question) {
        return blocks.stream().map(question).flatMap(Optional::stream).findFirst();
    }

    public Optional<Integer> usualTp() {
        return firstOf(block -> block.template().usualTp(block.settings()));
    }

    public Set<String> partIds() {
        return Stream.concat(blocks.stream().flatMap(Block::partIds), edits.partIds())
                .collect(Collectors.toSet());
    }
}
