package dev.opencdc4j.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws measured ratios as bars on a logarithmic scale, from the peer's speed, with a mark at each target. */
final class Chart {
    private static final int WIDTH = 860;
    private static final int EVEN = 480;
    private static final int DOUBLING = 90;
    private static final int TOP = 56;
    private static final int BAR = 13;
    private static final List<String> COLOURS = List.of("#1f6fb2", "#8bbbe0");

    private final StringBuilder body = new StringBuilder();

    private Chart() {}

    static String svg(Map<Target, List<Double>> ratios) {
        Chart chart = new Chart();
        int height = TOP + ratios.values().stream().mapToInt(Chart::rowHeight).sum();
        chart.add("<rect width='%d' height='%d' fill='#fff'/>", WIDTH, height);
        chart.add(
                "<text x='12' y='20'>Times the peer's speed. Dark: 8 columns. Light: 40 columns. Red: the target.</text>");
        for (double ratio = 0.5; ratio <= 16; ratio *= 2) {
            chart.add("<path d='M%.0f %dV%d' stroke='%s'/>", x(ratio), TOP - 8, height, ratio == 1 ? "#444" : "#ddd");
            chart.add(
                    "<text x='%.0f' y='%d' text-anchor='middle'>%s</text>",
                    x(ratio), TOP - 14, ratio < 1 ? "½" : (int) ratio);
        }
        int y = TOP;
        for (Map.Entry<Target, List<Double>> row : ratios.entrySet()) {
            chart.row(row.getKey(), row.getValue(), y);
            y += rowHeight(row.getValue());
        }
        return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + WIDTH + " " + height
                + "' font-family='sans-serif' font-size='12' fill='#222'>\n" + chart.body + "</svg>\n";
    }

    private static int rowHeight(List<Double> ratios) {
        return ratios.size() * BAR + 10;
    }

    private void row(Target target, List<Double> ratios, int top) {
        add("<text x='12' y='%d'>%s</text>", top + ratios.size() * BAR / 2 + 4, target.label());
        for (int i = 0; i < ratios.size(); i++) {
            double end = x(ratios.get(i));
            add(
                    "<path d='M%d %dH%.0f' stroke='%s' stroke-width='%d'/>",
                    EVEN, top + i * BAR + BAR / 2, end, COLOURS.get(i % 2), BAR - 2);
            add(
                    "<text x='%.0f' y='%d' font-size='11'>%.2g</text>",
                    Math.max(end, x(target.ratio())) + 6, top + i * BAR + 10, ratios.get(i));
        }
        add(
                "<path d='M%.0f %dv%d' stroke='#c22' stroke-width='2'/>",
                x(target.ratio()), top - 2, ratios.size() * BAR + 3);
    }

    private static double x(double ratio) {
        return EVEN + DOUBLING * Math.log(ratio) / Math.log(2);
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency.
    private void add(String format, Object... values) {
        body.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
