package benchgate;

import java.io.File;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Collection;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * JmhRun rehearse|time|profile MILLISECONDS OUTPUT SELECTOR [JMH_OPTION...]
 *
 * <p>Runs one row in this JVM, and writes OUTPUT/results.json.
 */
public final class JmhRun {
    private static final int FIRST_WARM_UP_ITERATIONS = 3;
    private static final TimeValue WARM_UP_ITERATION = TimeValue.milliseconds(200);
    /** Some code keeps the JIT busy for ever. */
    private static final long PATIENCE_NANOSECONDS = 10_000_000_000L;

    public static void main(String[] arguments) {
        try {
            run(arguments[0], Long.parseLong(arguments[1]), new File(arguments[2]), JmhRow.fromSelector(arguments[3]),
                new CommandLineOptions(Arrays.copyOfRange(arguments, 4, arguments.length)));
        } catch (Throwable failure) {
            Throwable cause = rootCause(failure);
            StackTraceElement[] stack = cause.getStackTrace();
            System.err.println(cause + (stack.length > 0 ? ", at " + stack[0] : ""));
            System.exit(1);
        }
        /* A benchmark may have left threads running. */
        System.exit(0);
    }

    private static void run(String purpose, long milliseconds, File output, JmhRow row, Options user) throws Exception {
        ChainedOptionsBuilder options =
            new OptionsBuilder().parent(user).forks(0).shouldFailOnError(true).verbosity(VerboseMode.SILENT);
        row.select(options);
        JmhRecording recording = purpose.equals("profile") ? new JmhRecording() : null;
        Collection<RunResult> results = purpose.equals("rehearse") ? rehearse(options)
                                                                   : measure(options, row.mode, milliseconds, user);
        if (recording != null)
            recording.writeFolded(JmhMeasurement.start, JmhMeasurement.end, new File(output, "profile"));
        /* JMH's own -rff may write in the locale's encoding. */
        try (PrintStream file = new PrintStream(new File(output, "results.json"), "UTF-8")) {
            ResultFormatFactory.getInstance(ResultFormatType.JSON, file).writeOut(results);
        }
    }

    private static Collection<RunResult> rehearse(ChainedOptionsBuilder options) throws RunnerException {
        options.warmupIterations(0).measurementIterations(1).measurementTime(TimeValue.milliseconds(10));
        return new Runner(options.build()).run();
    }

    private static Collection<RunResult> measure(ChainedOptionsBuilder options, Mode mode, long milliseconds,
                                                 Options user) throws RunnerException {
        options.addProfiler(JmhMeasurement.class);
        /* How cold a single shot is, its author has decided. */
        if (mode == Mode.SingleShotTime)
            return new Runner(options.build()).run();
        options.measurementIterations(user.getMeasurementIterations().orElse(1))
            .measurementTime(user.getMeasurementTime().orElse(TimeValue.milliseconds(milliseconds)));
        if (!user.getWarmupIterations().hasValue() && !user.getWarmupTime().hasValue())
            return measureOnceWarm(options);
        options.warmupIterations(user.getWarmupIterations().orElse(FIRST_WARM_UP_ITERATIONS))
            .warmupTime(user.getWarmupTime().orElse(TimeValue.seconds(1)));
        return new Runner(options.build()).run();
    }

    /** JMH cannot lengthen a trial that has begun, but the next trial keeps the compiled code. */
    private static Collection<RunResult> measureOnceWarm(ChainedOptionsBuilder options) throws RunnerException {
        long start = System.nanoTime();
        options.warmupTime(WARM_UP_ITERATION);
        for (int iterations = FIRST_WARM_UP_ITERATIONS;; iterations += FIRST_WARM_UP_ITERATIONS) {
            Collection<RunResult> results = new Runner(options.warmupIterations(iterations).build()).run();
            if (JmhMeasurement.wasWarm || System.nanoTime() - start > PATIENCE_NANOSECONDS)
                return results;
        }
    }

    /** JMH attaches what a benchmark threw as a suppressed exception. */
    private static Throwable rootCause(Throwable failure) {
        if (!failure.getClass().getName().startsWith("org.openjdk.jmh."))
            return failure;
        if (failure.getSuppressed().length > 0)
            return rootCause(failure.getSuppressed()[0]);
        return failure.getCause() != null ? rootCause(failure.getCause()) : failure;
    }
}
