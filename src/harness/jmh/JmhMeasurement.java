package benchgate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/** When the last trial measured, and whether the JVM was still warming up then. JMH makes one for each trial. */
public final class JmhMeasurement implements InternalProfiler {
    /** Of the process's CPU time, so that a busy machine or a duet changes nothing. */
    private static final double MOST_WARM_UP_SHARE = 0.05;
    /** A heap that still grows pays for the first touch of each page. */
    private static final double TICKS_PER_PAGE_FAULT = 2e-4;
    private static final File PROCESS = new File("/proc/self");

    static Instant start, end;
    static boolean wasWarm;

    private Usage processAtStart;
    private Map<File, Long> compilersAtStart;

    /** From the stat file of a process or a thread. All zero if it has ended. */
    private static final class Usage {
        String name = "";
        long ticks, pageFaults;

        Usage(File directory) {
            try {
                String stat = new String(Files.readAllBytes(new File(directory, "stat").toPath()), ISO_8859_1);
                String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
                name = stat.substring(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
                pageFaults = Long.parseLong(afterName[7]);
                ticks = Long.parseLong(afterName[11]) + Long.parseLong(afterName[12]);
            } catch (IOException ended) {
                return;
            }
        }
    }

    @Override
    public String getDescription() {
        return "benchgate's watch on the warm-up";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT && processAtStart == null) {
            compilersAtStart = ticksOfCompilerThreads();
            processAtStart = new Usage(PROCESS);
            start = Instant.now();
        }
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Collection<? extends Result> afterIteration(BenchmarkParams benchmark, IterationParams iteration,
                                                       IterationResult result) {
        if (iteration.getType() == IterationType.MEASUREMENT) {
            end = Instant.now();
            Usage process = new Usage(PROCESS);
            double warmUpTicks = (process.pageFaults - processAtStart.pageFaults) * TICKS_PER_PAGE_FAULT;
            for (Map.Entry<File, Long> thread : ticksOfCompilerThreads().entrySet())
                warmUpTicks += thread.getValue() - compilersAtStart.getOrDefault(thread.getKey(), 0L);
            wasWarm = warmUpTicks <= MOST_WARM_UP_SHARE * Math.max(1, process.ticks - processAtStart.ticks);
        }
        return Collections.emptyList();
    }

    /** The JVM's own figure leaves out a compilation until it ends, which on a shared CPU can take seconds. */
    private static Map<File, Long> ticksOfCompilerThreads() {
        Map<File, Long> ticks = new HashMap<>();
        for (File thread : new File(PROCESS, "task").listFiles()) {
            Usage usage = new Usage(thread);
            if (usage.name.contains("Compil") || usage.name.startsWith("JVMCI"))
                ticks.put(thread, usage.ticks);
        }
        return ticks;
    }
}
