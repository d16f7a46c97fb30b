package benchgate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/**
 * Samples with Java Flight Recorder. JMH's -prof stack sees only safepoints, and so blames the caller of an inlined
 * method. Its -prof jfr starts after the warm-up, and disturbs the compiled code.
 */
final class JmhRecording {
    private final Recording recording = new Recording();

    JmhRecording() {
        recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
        recording.start();
    }

    void writeFolded(Instant start, Instant end, File folded) throws IOException {
        Path dump = new File(folded.getParent(), "recording.jfr").toPath();
        recording.stop();
        recording.dump(dump);
        List<String> lines = new ArrayList<>();
        for (RecordedEvent sample : RecordingFile.readAllEvents(dump))
            if (sample.getStackTrace() != null && sample.getStartTime().isAfter(start) &&
                sample.getStartTime().isBefore(end))
                lines.add(fold(sample.getStackTrace().getFrames()) + " 1");
        Files.write(folded.toPath(), lines, UTF_8);
    }

    private static String fold(List<RecordedFrame> innermostFirst) {
        Deque<String> names = new ArrayDeque<>();
        for (RecordedFrame frame : innermostFirst)
            if (!frame.getMethod().isHidden())
                names.addFirst(frame.getMethod().getType().getName() + "." + frame.getMethod().getName());
        return String.join(";", names);
    }
}
