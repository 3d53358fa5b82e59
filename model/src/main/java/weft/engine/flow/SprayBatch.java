package weft.engine.flow;

/**
 * Sprays flows together where only the sum of their loads is wanted. Those that enter the same switches in the same
 * proportions, bound for one class of destinations, take the same ways in between. Not thread-safe.
 */
final class SprayBatch implements Router.Sender {
    private final Router.Sender hashed;
    private final Flows flows;
    private final NetworkRouter links;
    private final Router.Sink sink;
    private Flows waiting = new Flows();
    private double total;

    SprayBatch(NetworkRouter links, Router.Sender hashed, Flows flows, Loads loads) {
        this.hashed = hashed;
        this.flows = flows;
        this.links = links;
        this.sink = (flow, resource, amount) -> loads.add(resource, amount);
    }

    @Override
    public void prepareFor(int destination) {
        if (waiting.size() > 0
                && links.attachments().classOf(destination)
                        != links.attachments().classOf(waiting.destination(0))) {
            flush();
        }
    }

    @Override
    public void send(int flow, int source, int destination, int distance) {
        if (links.hashesFrom(source)) {
            hashed.send(flow, source, destination, distance);
            return;
        }
        double amount = flows.amount(flow);
        if (waiting.size() > 0 && !links.enterAlike(source, waiting.source(0))) {
            flush();
        }
        if (amount > 0) {
            links.inject(0, source, distance, amount, sink);
            waiting.add(source, destination, amount);
            total += amount;
        }
    }

    @Override
    public void flush() {
        if (waiting.size() > 0) {
            links.spray(0, sink);
            for (int flow = 0; flow < waiting.size(); flow++) {
                links.deliver(0, waiting.destination(flow), waiting.amount(flow) / total, sink);
            }
            links.clear(waiting.destination(0));
            waiting = new Flows();
            total = 0;
        }
    }
}
