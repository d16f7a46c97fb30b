package benchgate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * JmhList WORK OWN_CLASS_DIRECTORIES [JMH_OPTION...]
 *
 * <p>Prints a line for each row, with tabs between "row", its name, its selector and the words that start its JVM.
 */
public final class JmhList {
    public static void main(String[] arguments) throws IOException {
        try {
            Options options = new CommandLineOptions(Arrays.copyOfRange(arguments, 2, arguments.length));
            list(options, Paths.get(arguments[0]), arguments[1].split(File.pathSeparator));
        } catch (CommandLineOptionException | IllegalArgumentException mistake) {
            System.err.println(mistake.getMessage());
            System.exit(1);
        }
    }

    private static void list(Options options, Path work, String[] ownDirectories) throws IOException {
        if (JmhList.class.getResource(BenchmarkList.BENCHMARK_LIST) == null) {
            for (String directory : ownDirectories)
                refuseBenchmarksIn(Paths.get(directory));
            return;
        }
        List<BenchmarkListEntry> entries = new ArrayList<>(BenchmarkList.defaultList().find(
            OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT), options.getIncludes(),
            options.getExcludes()));
        Set<String> listed = new HashSet<>();
        /* They are sorted by mode. A further mode would only time the same code again. */
        for (BenchmarkListEntry entry : entries) {
            if (!isOwn(entry, ownDirectories) || !listed.add(entry.getUsername()))
                continue;
            StringBuilder jvm = new StringBuilder();
            for (String word : JmhJvm.command(entry, options, work))
                jvm.append('\t').append(JmhRow.escape(word));
            for (JmhRow row : rowsOf(entry, options))
                System.out.println("row\t" + JmhRow.escape(row.name()) + "\t" + JmhRow.escape(row.selector()) + jvm);
        }
    }

    private static void refuseBenchmarksIn(Path directory) throws IOException {
        if (!Files.isDirectory(directory))
            return;
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : (Iterable<Path>)files.filter(path -> path.toString().endsWith(".class"))::iterator)
                if (new String(Files.readAllBytes(file), ISO_8859_1).contains("jmh/annotations/Benchmark;"))
                    throw new IllegalArgumentException(
                        "JMH generated nothing for " + file.getFileName() +
                        "; name jmh-generator-annprocess as an annotation processor in the build");
        }
    }

    /** JMH's list also has the benchmarks of other modules, and keeps those of an earlier build. */
    private static boolean isOwn(BenchmarkListEntry entry, String[] ownDirectories) {
        String method = entry.generatedTarget();
        String file = method.substring(0, method.lastIndexOf('.')).replace('.', '/') + ".class";
        return Arrays.stream(ownDirectories).anyMatch(directory -> new File(directory, file).exists());
    }

    private static List<JmhRow> rowsOf(BenchmarkListEntry entry, Options options) {
        Mode mode = options.getBenchModes().isEmpty() ? entry.getMode() : Collections.min(options.getBenchModes());
        List<JmhRow> rows = Arrays.asList(new JmhRow(entry.getUsername(), mode == Mode.All ? Mode.Throughput : mode));
        for (Map.Entry<String, String[]> parameter : entry.getParams().orElse(Collections.emptyMap()).entrySet()) {
            Collection<String> values =
                options.getParameter(parameter.getKey()).orElse(Arrays.asList(parameter.getValue()));
            List<JmhRow> combinations = new ArrayList<>();
            for (JmhRow row : rows)
                for (String value : values)
                    combinations.add(row.with(parameter.getKey(), value));
            /* JMH will say what is missing when the row is run. */
            rows = values.isEmpty() ? rows : combinations;
        }
        return rows;
    }
}
