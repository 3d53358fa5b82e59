package weft.views.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.parameter.Domain;
import weft.core.parameter.Parameter;
import weft.design.Block;
import weft.design.GroupKind;
import weft.design.NamePattern;
import weft.design.Property;
import weft.design.Template;
import weft.design.templates.Preset;
import weft.fabric.ElementKind;
import weft.fabric.Network;
import weft.fabric.parts.Parts;
import weft.io.project.ProjectFile;
import weft.project.Drawing;
import weft.project.Evaluator;
import weft.project.LastValueCache;
import weft.project.Project;
import weft.project.Registry;
import weft.testing.Projects;
import weft.testing.RandomDesigns;
import weft.views.layout.Alignment;
import weft.views.layout.Layout;

/** Any run of the editor's commands, sensible or not, on view models with no threads. */
class RandomEditingTest {
    private static final List<Preset> SMALL_PRESETS = Registry.PRESETS.stream()
            .filter(preset -> preset.template().maxLinks(preset.settings()) < 200)
            .toList();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void undoReturnsEachEarlierProjectAndEachSurvivesSaving(int seed) {
        Hand hand = new Hand(seed);
        Workspace workspace = hand.workspace;
        List<Project> history = new ArrayList<>(List.of(workspace.project()));
        Path file = folder.resolve("p.weft.json");
        for (int step = 0; step < 80; step++) {
            Project before = workspace.project();
            if (!workspace.attempt(hand::doAnything)) {
                assertThat(workspace.project()).isSameAs(before);
            }
            if (!workspace.project().equals(before)) {
                history.add(workspace.project());
                assertThat(ProjectFile.read(
                                Projects.text("p", ProjectFile.toText(workspace.project(), folder)), folder))
                        .isEqualTo(workspace.project());
            }
        }
        ProjectFile.write(workspace.project(), file);
        assertThat(ProjectFile.read(file)).isEqualTo(workspace.project());

        assertThat(history).hasSizeGreaterThan(25);
        for (int step = history.size() - 2; step >= 0; step--) {
            workspace.undo();
            assertThat(workspace.project()).isEqualTo(history.get(step));
        }
        assertThat(workspace.undoLabel().get()).isEmpty();
        history.stream().skip(1).forEach(later -> {
            workspace.redo();
            assertThat(workspace.project()).isEqualTo(later);
        });
    }

    @Test
    void everySettingSurvivesSaving() {
        Hand hand = new Hand(0);

        for (Template template : Registry.TEMPLATES) {
            hand.editor.replaceWith(Preset.of(template));
            template.parameters()
                    .forEach(parameter -> hand.workspace.attempt(
                            () -> hand.editor.setBlockSetting(Block.FIRST, parameter, hand.valueOf(parameter), false)));
            Registry.PARAMETERS.forEach(
                    parameter -> hand.editor.setStudySetting(parameter, hand.valueOf(parameter), false));
            Path file = folder.resolve(template.id() + ".weft.json");
            ProjectFile.write(hand.workspace.project(), file);

            assertThat(ProjectFile.read(file)).isEqualTo(hand.workspace.project());
            assertThat(ProjectFile.read(file).settings().asMap()).hasSameSizeAs(Registry.PARAMETERS);
        }
    }

    private static final class Hand {
        final Random random;
        final Workspace workspace;
        final Editor editor;
        private final Evaluator evaluator = new Evaluator();
        private final LastValueCache<List<Object>, Layout> layouts = new LastValueCache<>();
        private final Selector selector;
        private final DrawingEditor drawingEditor;
        private final Linker linker;
        private final Copier copier;

        Hand(int seed) {
            random = new Random(seed);
            workspace = new Workspace(seed % 3 == 0 ? Projects.blank() : new RandomDesigns(seed).next(0));
            selector = new Selector(
                    workspace,
                    () -> layouts.get(
                            List.of(workspace.project(), workspace.network().get()),
                            key -> Layout.of(
                                    evaluator.expand(workspace.project()),
                                    workspace.project().alternative().drawing(),
                                    workspace.network().get())));
            editor = new Editor(workspace, selector);
            drawingEditor = new DrawingEditor(workspace, selector);
            linker = new Linker(workspace, selector);
            copier = new Copier(workspace, selector);
        }

        void doAnything() {
            select();
            Point2D at = new Point2D.Double(random.nextGaussian() * 500, random.nextGaussian() * 300);
            List<Block> blocks = workspace.project().design().blocks();
            Parameter<?> setting = pick(Registry.PARAMETERS);
            Parameter<?> property = pick(Property.ALL);
            switch (random.nextInt(28)) {
                case 0, 1 -> drawingEditor.add(pick(List.of(ElementKind.values())), at);
                case 2 -> drawingEditor.addNote("Note \"机柜\" 랙 " + random.nextInt(9), at, 0.01 + random.nextDouble());
                case 3 -> drawingEditor.moveSelection(at.getX(), at.getY());
                case 4 -> drawingEditor.align(pick(List.of(Alignment.values())));
                case 5 -> drawingEditor.arrange(pick(List.of(Drawing.Arrangement.values())));
                case 6 -> drawingEditor.deleteSelection();
                case 7 -> linker.fullMesh();
                case 8 ->
                    pick(List.<Runnable>of(linker::oneToOne, linker::byRail, () -> linker.connect(selector.elements())))
                            .run();
                case 9 -> linker.kHop(1 + random.nextInt(3));
                case 10 -> copier.paste(copier.copy(), at);
                case 11 -> copier.duplicate(1 + random.nextInt(3), random.nextBoolean());
                case 12 ->
                    editor.renameSelection(
                            new NamePattern(pick(List.of("节点-##", "{rack}.{name}", "$1\\#")), random.nextInt(500)));
                case 13 -> editor.group(pick(List.of(GroupKind.values())), "랙 1", 1 + random.nextInt(4));
                case 14 -> editor.usePart(pick(List.copyOf(Parts.catalogue().all())), selector.ids());
                case 15, 16 -> editor.change(selector.ids(), property, valueOf(property));
                case 17 -> editor.setStudySetting(setting, valueOf(setting), false);
                case 18 -> editor.addBlock(pick(SMALL_PRESETS), at);
                case 19 -> blocks.stream().findAny().ifPresent(block -> editor.removeBlock(block.id()));
                case 20 ->
                    blocks.stream().findAny().ifPresent(block -> {
                        Parameter<?> own = pick(block.template().parameters());
                        editor.setBlockSetting(block.id(), own, valueOf(own), false);
                    });
                case 21 ->
                    new Rebuilder(workspace, selector).replace(selector.ids(), pick(List.of(ElementKind.values())));
                case 22 ->
                    selector.links().stream()
                            .findFirst()
                            .map(selector.fabric()::link)
                            .ifPresent(link -> new Rebuilder(workspace, selector)
                                    .moveEnd(
                                            link.id(),
                                            link.b().element(),
                                            pick(selector.fabric().elements()).id()));
                case 23 -> new Rebuilder(workspace, selector).addSyncPlane();
                case 24 -> new Rebuilder(workspace, selector).turnIntoBlock();
                case 25 -> new FloorEditor(workspace, selector).moveSelection(at.getX(), at.getY());
                case 26 ->
                    drawingEditor.addShape(
                            pick(List.of(Drawing.Shape.ZONE, Drawing.Shape.ARROW)),
                            "",
                            new Line2D.Double(at, new Point2D.Double()),
                            1);
                default -> workspace.network().set(pick(List.of(Network.values())));
            }
        }

        String valueOf(Parameter<?> parameter) {
            return valueIn(parameter.domain());
        }

        private String valueIn(Domain<?> domain) {
            if (domain instanceof Domain.Derived<?> derived) {
                return valueIn(derived.given());
            }
            if (domain instanceof Domain.Either either) {
                return valueIn(random.nextBoolean() ? either.first() : either.second());
            }
            if (domain instanceof Domain.Lines) {
                return "";
            }
            if (domain instanceof Domain.Count count) {
                return String.valueOf(Math.min(count.max(), count.min() + random.nextInt(6)));
            }
            if (domain instanceof Domain.Amount amount) {
                return amount.format(amount.min() + (amount.max() - amount.min()) * random.nextDouble());
            }
            return domain instanceof Domain.Choice<?> choice
                    ? pick(choice.options())
                    : pick(List.of("none", "smf", "机柜/一"));
        }

        private void select() {
            Layout layout = selector.layout();
            List<String> ids = new ArrayList<>(layout.idsOf(layout.positions().elements()));
            layout.notes().forEach(note -> ids.add(note.id()));
            layout.fabric().links().stream().limit(random.nextInt(6)).forEach(link -> ids.add(link.id()));
            Collections.shuffle(ids, random);
            workspace.select(ids.subList(0, Math.min(ids.size(), 1 + random.nextInt(7))));
        }

        private <T> T pick(List<T> options) {
            return options.get(random.nextInt(options.size()));
        }
    }
}
