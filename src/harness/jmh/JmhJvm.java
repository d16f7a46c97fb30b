package benchgate;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.util.Utils;

/** The JVM that JMH would fork. A run starts it directly, and so needs neither a host JVM nor a socket. */
final class JmhJvm {
    private static final String HINTS = "-XX:CompileCommandFile=";

    static List<String> command(BenchmarkListEntry entry, Options options, Path work) throws IOException {
        List<String> words = new ArrayList<>();
        words.add(options.getJvm().orElse(entry.getJvm().orElse(Utils.getCurrentJvm())));
        words.addAll(options.getJvmArgsPrepend().orElse(entry.getJvmArgsPrepend().orElse(Collections.emptyList())));
        words.addAll(options.getJvmArgs().orElse(entry.getJvmArgs().orElse(Collections.emptyList())));
        words.addAll(options.getJvmArgsAppend().orElse(entry.getJvmArgsAppend().orElse(Collections.emptyList())));
        keepCollector(words);
        CompilerHints.addCompilerHints(words);
        for (int i = 0; i < words.size(); i++)
            if (words.get(i).startsWith(HINTS))
                words.set(i, HINTS + lastingCopy(Paths.get(words.get(i).substring(HINTS.length())), work));
        return words;
    }

    /** A JVM that is pinned to one CPU would pick the serial collector. */
    private static void keepCollector(List<String> words) {
        if (words.stream().anyMatch(word -> word.matches("-XX:([-+]Use\\w+GC|(VMOptionsFile|Flags)=.*)|@.*")))
            return;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans())
            if (collector.getName().equals("G1 Young Generation"))
                words.add("-XX:+UseG1GC");
            else if (collector.getName().equals("PS Scavenge"))
                words.add("-XX:+UseParallelGC");
    }

    /** It is named for its content, so that equal sides read equal files. */
    private static Path lastingCopy(Path temporary, Path work) throws IOException {
        byte[] content = Files.readAllBytes(temporary);
        return Files.write(work.resolve("hints-" + UUID.nameUUIDFromBytes(content)), content);
    }
}
