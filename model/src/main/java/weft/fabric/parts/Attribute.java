package weft.fabric.parts;

import static weft.fabric.parts.PartKind.AMPLIFIER;
import static weft.fabric.parts.PartKind.CIRCUIT_SWITCH;
import static weft.fabric.parts.PartKind.CLOCK;
import static weft.fabric.parts.PartKind.CONNECTOR;
import static weft.fabric.parts.PartKind.COPPER;
import static weft.fabric.parts.PartKind.FEC;
import static weft.fabric.parts.PartKind.FIBRE;
import static weft.fabric.parts.PartKind.GPU;
import static weft.fabric.parts.PartKind.MODULE;
import static weft.fabric.parts.PartKind.NIC;
import static weft.fabric.parts.PartKind.PACKET_SWITCH;
import static weft.fabric.parts.PartKind.SERDES;
import static weft.fabric.parts.PartKind.SERVER;

import java.util.Set;
import java.util.stream.Stream;
import weft.core.parameter.Basis;
import weft.core.parameter.Domain;
import weft.core.parameter.Toggle;
import weft.core.units.Unit;

/** Something that a part may state about itself, with the range outside which it cannot be true. */
@SuppressWarnings("ImmutableEnumChecker") // domains and the set of kinds are immutable
public enum Attribute {
    /** A SerDes's price and power are for one lane, and are what it adds to those of its chip. */
    PRICE("Price", amount(Unit.DOLLARS, "0", "1e9"), hardware(SERDES)),
    /** On top of the price. */
    PRICE_PER_METRE("Price a metre", amount(Unit.DOLLARS, "0", "1e6"), COPPER, FIBRE),
    POWER("Power", amount(Unit.WATTS, "0", "1MW"), hardware(SERDES)),
    FAILURE_RATE("Failure rate", amount(Unit.FIT, "0", "1e7"), hardware()),
    /** One way: a GPU's scale-up rate, a switch's capacity, or a module's or cable's rate. */
    RATE("Rate", amount(Unit.BITS_PER_SECOND, "1M", "10000T"), GPU, NIC, PACKET_SWITCH, MODULE, COPPER),
    PORTS("Ports", Domain.Count.of(1, 1_000_000), NIC, PACKET_SWITCH, CIRCUIT_SWITCH, CLOCK),
    PORT_RATE("Highest port rate", amount(Unit.BITS_PER_SECOND, "1G", "12.8T"), PACKET_SWITCH),
    HEIGHT("Rack units", amount(Unit.NUMBER, "0", "100"), SERVER, PACKET_SWITCH, CIRCUIT_SWITCH),
    INTERNAL_FABRIC("Between its GPUs", new Domain.Choice<>(InternalFabric.class), SERVER),
    REDUCTION("Reduces in the switch", new Domain.Choice<>(Toggle.class), SERVER, PACKET_SWITCH),
    ROUTING("Routing", new Domain.Choice<>(Routing.class), PACKET_SWITCH),
    PROTOCOL("Protocol", new Domain.Choice<>(Protocol.class), PACKET_SWITCH),
    /** Where it is less than the NIC's rate, the NIC takes several cables on Ethernet. */
    ETHERNET_PORT_RATE("Highest Ethernet port rate", amount(Unit.BITS_PER_SECOND, "1G", "12.8T"), NIC),
    LANES("Lanes", Domain.Count.of(1, 256), MODULE),
    /** What a SerDes runs at, and the most that a host or a copper cable takes. */
    LANE_RATE("Lane rate", amount(Unit.BITS_PER_SECOND, "1G", "1T"), SERDES, NIC, PACKET_SWITCH, COPPER),
    /** External paths of a module that lights one at a time. More than one makes it a switching transceiver. */
    PATHS("Switched paths", Domain.Count.of(1, 64), MODULE),
    /** A module has one; a host lists those that it takes, or says {@link Part#ANY}. */
    FORM_FACTOR("Form factor", new Domain.Text(), GPU, NIC, PACKET_SWITCH, MODULE),
    WAVELENGTHS("Wavelengths", new Domain.Text(), MODULE),
    BAND("Optical band", new Domain.Text(), CIRCUIT_SWITCH, MODULE, AMPLIFIER),
    FIBRE_MODE("Fibre mode", new Domain.Choice<>(FibreMode.class), CIRCUIT_SWITCH, MODULE, FIBRE),
    REACH("Reach", amount(Unit.METRES, "0.01m", "10000km"), MODULE, COPPER),
    CHANNEL_LOSS("Channel loss allowed", amount(Unit.DECIBELS, "0", "60"), MODULE, SERDES),
    TX_OMA("Transmit OMA, least", amount(Unit.DBM, "-40", "30"), MODULE),
    RX_SENSITIVITY("Receive sensitivity, OMA", amount(Unit.DBM, "-60", "10"), MODULE),
    RATED_TEMPERATURE("Budget holds up to", amount(Unit.CELSIUS, "-40", "150"), MODULE),
    HEAT_PENALTY("Penalty above that", amount(Unit.DECIBELS_PER_DEGREE, "0", "10"), MODULE),
    /** A module's is internal, and is already allowed for in its channel loss. */
    LOSS("Insertion loss", amount(Unit.DECIBELS, "0", "60"), CIRCUIT_SWITCH, MODULE, CONNECTOR),
    ATTENUATION("Attenuation", amount(Unit.DECIBELS_PER_KILOMETRE, "0", "1000"), FIBRE),
    /** It grows with the root of the length, so this is the coefficient in ps/√km. */
    PMD("PMD over 1 km", amount(Unit.SECONDS, "0", "100ps"), FIBRE),
    GAIN("Gain", amount(Unit.DECIBELS, "-30", "40"), AMPLIFIER),
    NOISE_FIGURE("Noise figure", amount(Unit.DECIBELS, "0", "30"), AMPLIFIER),
    /** All that leaks into one output with every port lit, over all its stages. */
    CROSSTALK("Crosstalk", amount(Unit.DECIBELS, "-120", "0"), CIRCUIT_SWITCH),
    STRUCTURE("Structure", new Domain.Choice<>(Structure.class), CIRCUIT_SWITCH),
    /** Through a switch, or through a transmitter and a receiver together. */
    LATENCY("Latency", time(), NIC, PACKET_SWITCH, MODULE, COPPER, SERDES, FEC),
    SWITCHING_TIME("Switching time", time(), CIRCUIT_SWITCH, MODULE),
    SETTLING_TIME("Settling time", time(), CIRCUIT_SWITCH, AMPLIFIER),
    HOLDOVER("Holdover", time(), SERDES),
    /** A module that states these retimes the signal, and can then be slower than its SerDes. */
    RELOCK_TIME("Relock, path known", time(), SERDES, MODULE),
    REACQUIRE_TIME("Relock, blind", time(), SERDES, MODULE),
    DSP_PROFILES("Stored DSP profiles", Domain.Count.of(0, 1_000_000), SERDES),
    USUAL_FEC("Usual FEC", new Domain.Text(), SERDES),
    CODEWORD_SYMBOLS("Symbols in a codeword", Domain.Count.of(2, 100_000), FEC),
    DATA_SYMBOLS("Data symbols", Domain.Count.of(1, 100_000), FEC),
    CORRECTS("Symbols corrected", Domain.Count.of(0, 50_000), FEC),
    BUFFER("Buffer", amount(Unit.BYTES, "0", "1000GB"), NIC, PACKET_SWITCH),
    /** A queue may take this many times what is free of the buffer. Without it, ports have even shares. */
    DYNAMIC_THRESHOLD("Dynamic threshold", amount(Unit.NUMBER, "0", "128"), PACKET_SWITCH),
    CUT_THROUGH("Cuts through", new Domain.Choice<>(Toggle.class), PACKET_SWITCH),
    VENDOR("Vendor", new Domain.Text(), NIC, PACKET_SWITCH),
    LINK_LAYERS("Link layers", new Domain.Text(), NIC, PACKET_SWITCH),
    PEAK_FLOPS("Peak, 16-bit dense", amount(Unit.FLOPS, "1 TFLOP/s", "1000 PFLOP/s"), GPU),
    PEAK_FP8("Peak, 8-bit dense", amount(Unit.FLOPS, "1 TFLOP/s", "1000 PFLOP/s"), GPU),
    PEAK_FP4("Peak, 4-bit dense", amount(Unit.FLOPS, "1 TFLOP/s", "1000 PFLOP/s"), GPU),
    SUSTAINED_SHARE("Share of peak sustained", amount(Unit.RATIO, "1%", "100%"), GPU),
    MEMORY("Memory", amount(Unit.BYTES, "1GB", "100000GB"), GPU),
    MEMORY_RATE("Memory bandwidth", amount(Unit.BITS_PER_SECOND, "1G", "10000T"), GPU),
    /** These two are for serving. A GPU that does not state them has those of the nearest generation that was measured. */
    SUSTAINED_MEMORY_SHARE("Share of bandwidth sustained", amount(Unit.RATIO, "1%", "100%"), GPU),
    KERNEL_TIME("Time per kernel", time(), GPU),
    ACCURACY("Accuracy", time(), CLOCK);

    public enum FibreMode {
        SINGLE_MODE,
        MULTI_MODE
    }

    public enum InternalFabric {
        SWITCH,
        MESH
    }

    public enum Protocol {
        ETHERNET,
        INFINIBAND
    }

    public enum Structure {
        CROSSBAR,
        BENES
    }

    private final String label;
    private final Domain<?> domain;
    private final Set<PartKind> kinds;

    Attribute(String label, Domain<?> domain, PartKind... kinds) {
        this.label = label;
        this.domain = domain;
        this.kinds = Set.of(kinds);
    }

    public String label() {
        return label;
    }

    public Domain<?> domain() {
        return domain;
    }

    /** {@link Unit#NUMBER} for counts and for words. */
    public Unit unit() {
        return domain instanceof Domain.Amount amount ? amount.unit() : Unit.NUMBER;
    }

    public boolean appliesTo(PartKind kind) {
        return kinds.contains(kind);
    }

    /** Reads {@code text} as a value of this attribute, or refuses it. */
    public Part.Value value(String text, Basis basis) {
        return value(domain, text, basis);
    }

    private static <T> Part.Value value(Domain<T> domain, String text, Basis basis) {
        T value = domain.parse(text);
        return new Part.Value(
                domain.format(value), value instanceof Number number ? number.doubleValue() : Double.NaN, basis);
    }

    private static Domain<?> amount(Unit unit, String min, String max) {
        return Domain.Amount.of(unit, min, max);
    }

    private static Domain<?> time() {
        return amount(Unit.SECONDS, "0", "1h");
    }

    private static PartKind[] hardware(PartKind... more) {
        return Stream.concat(
                        Stream.of(
                                GPU,
                                SERVER,
                                NIC,
                                PACKET_SWITCH,
                                CIRCUIT_SWITCH,
                                CLOCK,
                                MODULE,
                                COPPER,
                                FIBRE,
                                CONNECTOR,
                                AMPLIFIER),
                        Stream.of(more))
                .toArray(PartKind[]::new);
    }
}
