package benchgate;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** One benchmark method, in one mode, with one value for each parameter. */
final class JmhRow {
    final String benchmark;
    final Mode mode;
    final SortedMap<String, String> parameters = new TreeMap<>();

    JmhRow(String benchmark, Mode mode) {
        this.benchmark = benchmark;
        this.mode = mode;
    }

    JmhRow with(String parameter, String value) {
        JmhRow row = new JmhRow(benchmark, mode);
        row.parameters.putAll(parameters);
        row.parameters.put(parameter, value);
        return row;
    }

    /** As benchgate reads it from JMH's JSON, which leaves out control characters. */
    String name() {
        StringBuilder name = new StringBuilder(benchmark);
        parameters.forEach((parameter, value) -> name.append('/').append(parameter).append('=').append(value));
        return name.toString().replaceAll("\\p{Cc}", "");
    }

    /** JMH's own -p cannot take a comma, and a JVM in the C locale spoils any argument that is not ASCII. */
    String selector() throws IOException {
        StringBuilder selector = new StringBuilder(escape(benchmark)).append('&').append(mode.name());
        for (Map.Entry<String, String> parameter : parameters.entrySet())
            selector.append('&').append(escape(parameter.getKey())).append('&').append(escape(parameter.getValue()));
        return selector.toString();
    }

    static JmhRow fromSelector(String selector) throws IOException {
        String[] parts = selector.split("&", -1);
        JmhRow row = new JmhRow(URLDecoder.decode(parts[0], "UTF-8"), Mode.valueOf(parts[1]));
        for (int i = 2; i < parts.length; i += 2)
            row.parameters.put(URLDecoder.decode(parts[i], "UTF-8"), URLDecoder.decode(parts[i + 1], "UTF-8"));
        return row;
    }

    /** A pattern to include would only add to the user's, so all other benchmarks are excluded. */
    void select(ChainedOptionsBuilder options) {
        options.exclude("^(?!" + Pattern.quote(benchmark) + "$)").mode(mode);
        for (Map.Entry<String, String> parameter : parameters.entrySet())
            options.param(parameter.getKey(), parameter.getValue());
    }

    static String escape(String text) throws IOException {
        return URLEncoder.encode(text, "UTF-8").replace("+", "%20");
    }
}
